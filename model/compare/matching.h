/* Gives the rows of several runs equal keys where they are the same thing, rebuilt or moved.
 * Rows of one run always keep different keys. */
#pragma once

#include "model/query/runs.h"

MatchRows match_groupings;
