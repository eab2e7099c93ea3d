/* Gives the rows of several runs equal keys where they are the same thing, rebuilt or moved.
 * Rows of one run always keep different keys. */
#pragma once

#include "model/query/grouping.h"

/* By run. `functions` are the runs' groupings by function, already matched; only lines need them.
 */
void match_groupings(Grouping *const *groupings, Profile *const *profiles,
                     Grouping *const *functions, size_t run_count);
