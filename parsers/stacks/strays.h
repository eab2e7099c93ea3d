/* Unreadable lines in a format with no heading or end mark. They are damage only if they stand
 * between records: before the first and after the last, they are the text around the profile. */
#pragma once

#include "parsers/format.h"

typedef struct {
    size_t count, first;
    bool after_record;
} Strays;

static inline void strays_add(Strays *strays, const Parse *parse) {
    if (strays->after_record && !strays->count++)
        strays->first = parse->lines.number;
}

/* Call it for each line that was read as part of a record. */
static inline void strays_settle(Strays *strays, Parse *parse) {
    if (strays->count && !parse->skipped_lines)
        parse->first_skipped_line = strays->first;
    parse->skipped_lines += strays->count;
    *strays = (Strays){.after_record = true};
}
