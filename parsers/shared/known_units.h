/* The units of time and memory that files spell out. */
#pragma once

#include "model/profile/profile.h"

typedef struct {
    const char *symbol, *word;
    const char *base; /* UNIT_SECONDS or UNIT_BYTES */
    int64_t scale;    /* in nanoseconds or bytes */
} KnownUnit;

/* Takes "ms", "millisecond" or "Milliseconds". NULL for any other unit. */
const KnownUnit *unit_spelled(Text spelling);
