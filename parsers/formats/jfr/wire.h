/* The numbers and strings of a Flight Recorder file. */
#pragma once

#include "model/base/buffer.h"

/* A read past the end gives zeroes and sets `failed`, so callers check once for many reads. */
typedef struct {
    const uint8_t *at, *end;
    bool failed;
} JfrCursor;

static inline size_t jfr_left(const JfrCursor *cursor) {
    return (size_t)(cursor->end - cursor->at);
}

static inline void jfr_fail(JfrCursor *cursor) {
    cursor->at = cursor->end;
    cursor->failed = true;
}

static inline void jfr_skip(JfrCursor *cursor, uint64_t count) {
    if (count <= jfr_left(cursor))
        cursor->at += count;
    else
        jfr_fail(cursor);
}

static inline uint8_t jfr_take_byte(JfrCursor *cursor) {
    if (cursor->at < cursor->end)
        return *cursor->at++;
    cursor->failed = true;
    return 0;
}

/* Seven bits in a byte, the lowest first. A ninth byte has eight. */
static inline uint64_t jfr_take_number(JfrCursor *cursor) {
    enum { NINTH_BYTE_SHIFT = 56 };
    JfrCursor rest = *cursor; /* a copy stays in registers */
    uint64_t number = 0;
    unsigned shift = 0;
    uint8_t byte = 0;
    for (; (byte = jfr_take_byte(&rest)) >= 0x80 && shift < NINTH_BYTE_SHIFT; shift += 7)
        number |= (uint64_t)(byte & 0x7f) << shift;
    cursor->at = rest.at;
    cursor->failed = rest.failed;
    return number | (uint64_t)byte << shift;
}

void jfr_skip_numbers(JfrCursor *cursor, size_t count);

/* A count of items that each take a byte at least. */
static inline size_t jfr_take_count(JfrCursor *cursor) {
    uint64_t count = jfr_take_number(cursor);
    if (count <= jfr_left(cursor))
        return (size_t)count;
    jfr_fail(cursor);
    return 0;
}

/* Appends the string as UTF-8, unless `out` is NULL. If it is a reference to the string pool, this
 * returns true and sets `key` instead. */
bool jfr_take_string(JfrCursor *cursor, Buffer *out, uint64_t *key);
