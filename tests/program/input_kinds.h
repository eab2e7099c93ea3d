/* An input of each format, and more where a format's metrics come in several shapes. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *format;
    const char *path; /* in tests/fixtures; NULL for a gmon.out, which needs its program */
} InputKind;

/* NULL past the last one. */
const InputKind *input_kind_at(size_t index);
/* Makes the input if need be. NULL if a tool for that is missing. */
const char *input_kind_path(const InputKind *kind);
