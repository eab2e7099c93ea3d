/* Which function an address of one unit is in, and which were inlined there. A function's entries
 * are read when it is first asked about. */
#pragma once

#include "parsers/native/debug_units.h"

typedef ARRAY(Dwarf_Die) DebugEntries;

/* All zeroes is a unit that has not been read. */
typedef struct {
    bool is_listed;
    ARRAY(struct DebugFunction) functions;
    DebugRanges ranges;
} DebugFunctions;

/* Replaces `found` with the function's entry, and then each inlined call, outermost first. */
void debug_functions_find(DebugFunctions *functions, Dwarf_Die *unit, uint64_t address,
                          DebugEntries *found);
void debug_functions_free(DebugFunctions *functions);
