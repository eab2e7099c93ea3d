/* Takes the fields of one line of a recording, from left to right. */
#pragma once

#include "model/profile/builder.h"

/* No time, amount or id reaches this, so two of them can be added. */
#define LARGEST_FIELD (INT64_MAX / 4)

typedef struct {
    Text rest;
    bool is_bad; /* a field was missing or malformed; what was returned for it means nothing */
    Buffer *scratch;
} LineFields;

/* ABSENT for an unknown one. */
int64_t field_integer(LineFields *line);
/* The same, and not negative. */
int64_t field_amount(LineFields *line);
/* A known number from 0 to `limit` - 1. */
int64_t field_below(LineFields *line, int64_t limit);
/* One of `count` items that are numbered from 0; for the second, NO_ID if it is unknown. */
static inline uint32_t field_id(LineFields *line, size_t count) {
    return (uint32_t)field_below(line, (int64_t)count);
}
uint32_t field_optional_id(LineFields *line, size_t count);
static inline uint32_t field_word(LineFields *line) {
    return field_id(line, (size_t)UINT32_MAX + 1);
}
/* The index of the field among the names, some of which may be NULL. */
size_t field_choice(LineFields *line, const char *const *names, size_t count);

/* These last until the next of them is called. */
Text field_text(LineFields *line);
/* All that are left, each ending in NUL. */
Text field_words(LineFields *line);

static inline StringId field_string(LineFields *line, Builder *builder) {
    return builder_string(builder, field_text(line));
}

/* Whether all the fields were taken, and were sound. */
static inline bool fields_are_sound(const LineFields *line) {
    return !line->is_bad && !line->rest.length;
}
