/* Scans eight bytes at once. A byte-by-byte loop over a run of unpredictable length ends in a
 * branch misprediction, which these functions avoid. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The first byte is the lowest. */
typedef uint64_t EightBytes;
/* The top bit of each byte that passed a test is set. All other bits are clear. */
typedef uint64_t ByteMarks;

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (uint8_t)(byte))
#define ALL_MARKED EACH_BYTE(0x80)

static inline EightBytes eight_bytes_at(const char *start) {
    EightBytes bytes = 0;
    memcpy(&bytes, start, sizeof bytes);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    bytes = __builtin_bswap64(bytes);
#endif
    return bytes;
}

/* Marks the bytes in an inclusive range of ASCII. The top bits are cleared first, so that no byte's
 * sum carries into the next. */
static inline ByteMarks eight_bytes_between(EightBytes bytes, char lowest, char highest) {
    EightBytes low_bits = bytes & EACH_BYTE(0x7f);
    EightBytes reaches = low_bits + EACH_BYTE(0x80 - lowest);
    EightBytes exceeds = low_bits + EACH_BYTE(0x7f - highest);
    return reaches & ~(exceeds | bytes) & ALL_MARKED;
}

/* How many bytes come before the first that is not marked. */
static inline size_t eight_bytes_run(ByteMarks marks) {
    ByteMarks others = marks ^ ALL_MARKED;
    return others ? (size_t)__builtin_ctzll(others) / 8 : 8;
}
