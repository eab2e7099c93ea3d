/* Gives the rows of several runs equal keys where they are the same thing, rebuilt or moved.
 * Rows of one run always keep different keys. */
#pragma once

#include "model/query/runs.h"

MatchRows match_groupings;

/* Of two matched groupings: a function that has no partner, because `spelled` has its overloads
 * apart and `bare` has them in one row. NULL if there is none. */
const Label *matching_find_split_function(Grouping *bare, Grouping *spelled);
