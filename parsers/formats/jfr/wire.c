#include "parsers/formats/jfr/wire.h"

#include <endian.h>

enum { NO_STRING, EMPTY, POOLED, UTF8, UTF16, LATIN1 };

/* Stack traces are most of a file, so this takes all the numbers that end within eight bytes. */
void jfr_skip_numbers(JfrCursor *cursor, size_t count) {
    while (count && !cursor->failed) {
        uint64_t bytes = UINT64_MAX;
        if (count >= sizeof bytes && jfr_left(cursor) >= sizeof bytes)
            memcpy(&bytes, cursor->at, sizeof bytes);
        uint64_t ends = (~le64toh(bytes) & UINT64_C(0x8080808080808080)) >> 7;
        if (ends) {
            count -= ends * UINT64_C(0x0101010101010101) >> 56;
            cursor->at += sizeof bytes - (size_t)__builtin_clzll(ends) / 8;
        } else {
            jfr_take_number(cursor);
            count--;
        }
    }
}

static void add_character(Buffer *out, uint32_t code) {
    static const uint8_t LEADS[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    buffer_add_byte(out, (char)(LEADS[more] | code >> 6 * more));
    while (more--)
        buffer_add_byte(out, (char)(0x80 | (code >> 6 * more & 0x3f)));
}

/* UTF-16 code units, each stored as a number. A surrogate pair makes one character. */
static void take_characters(JfrCursor *cursor, size_t count, Buffer *out) {
    enum { FIRST_HALF = 0xd800, SECOND_HALF = 0xdc00, HALF_BITS = 0x3ff };
    for (uint32_t first = 0; count--;) {
        uint32_t code = (uint16_t)jfr_take_number(cursor);
        if (first && (code & ~(uint32_t)HALF_BITS) == SECOND_HALF)
            code = 0x10000 + ((first & HALF_BITS) << 10 | (code & HALF_BITS));
        first = (code & ~(uint32_t)HALF_BITS) == FIRST_HALF ? code : 0;
        if (out && !first)
            add_character(out, code);
    }
}

bool jfr_take_string(JfrCursor *cursor, Buffer *out, uint64_t *key) {
    uint8_t encoding = jfr_take_byte(cursor);
    if (encoding == POOLED)
        *key = jfr_take_number(cursor);
    else if (encoding > LATIN1)
        jfr_fail(cursor);
    if (encoding < UTF8 || encoding > LATIN1)
        return encoding == POOLED;
    size_t count = jfr_take_count(cursor);
    if (encoding == UTF16) {
        take_characters(cursor, count, out);
        return false;
    }
    if (out && encoding == UTF8)
        buffer_add(out, (Text){(const char *)cursor->at, count});
    for (size_t i = 0; out && encoding == LATIN1 && i < count; i++)
        add_character(out, cursor->at[i]);
    jfr_skip(cursor, count);
    return false;
}
