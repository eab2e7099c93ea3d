/* Which translation unit a table belongs to, judged from the build log around it. */
#pragma once

#include "model/base/buffer.h"

/* All zeroes is the start of a log. */
typedef struct {
    Buffer name;     /* of the compile announced last */
    size_t running;  /* compiles that were announced and have printed no table yet */
    bool overlapped; /* several ran at once, so the next table could be any one's */
    bool described;  /* the last announcement was a description, which its command may follow */
} GccUnits;

/* Looks at a line that is no part of a table. */
void gcc_units_read(GccUnits *units, Text line);
/* The unit of a table that starts here, until the next call; empty when it is unknown. Sets
 * `*ambiguous` if that is because several compiles were running. */
Text gcc_units_take(GccUnits *units, bool *ambiguous);
void gcc_units_free(GccUnits *units);
