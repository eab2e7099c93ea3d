/* Unreadable lines in a format with no heading or end mark. They are damage only if they stand
 * between records: before the first and after the last, they are the text around the profile. */
#pragma once

#include "parsers/shared/format.h"

typedef struct {
    Gap gap;
    bool after_record;
} Strays;

static inline void strays_add(Strays *strays, const Parse *parse) {
    if (strays->after_record)
        gap_add(&strays->gap, parse);
}

/* Call it for each line that was read as part of a record. */
static inline void strays_settle(Strays *strays, Parse *parse) {
    gap_close(&strays->gap, parse);
    strays->after_record = true;
}
