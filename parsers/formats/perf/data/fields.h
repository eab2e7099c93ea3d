/* Reads binary fields in this machine's byte order. Reading past the end gives zeroes and marks
 * the fields as short, so that one check can follow many reads. */
#pragma once

#include "model/base/text.h"

typedef struct {
    Text rest;
    bool is_short;
} Fields;

static inline Fields fields_of(Text bytes) {
    return (Fields){bytes, false};
}

static inline Text fields_array(Fields *fields, uint64_t count, size_t item_size) {
    if (count > fields->rest.length / item_size) {
        *fields = (Fields){text_of(""), true};
        return fields->rest;
    }
    Text taken = text_before(fields->rest, count * item_size);
    fields->rest = text_from(fields->rest, taken.length);
    return taken;
}

static inline Text fields_bytes(Fields *fields, uint64_t count) {
    return fields_array(fields, count, 1);
}

static inline void fields_copy(Fields *fields, void *out, size_t size) {
    Text bytes = fields_bytes(fields, size);
    if (bytes.length == size)
        memcpy(out, bytes.start, size);
}

static inline uint32_t fields_u32(Fields *fields) {
    uint32_t value = 0;
    fields_copy(fields, &value, sizeof value);
    return value;
}

static inline uint64_t fields_u64(Fields *fields) {
    uint64_t value = 0;
    fields_copy(fields, &value, sizeof value);
    return value;
}

/* A 64-bit field that only some layouts have; 0 in the others. */
static inline uint64_t fields_u64_if(Fields *fields, bool is_present) {
    return is_present ? fields_u64(fields) : 0;
}

/* What precedes the NUL in a padded name. */
static inline Text unpadded(Text bytes) {
    return text_before(bytes, text_find_byte(bytes, '\0'));
}

/* A padded name that follows its length. */
static inline Text fields_string(Fields *fields) {
    return unpadded(fields_bytes(fields, fields_u32(fields)));
}
