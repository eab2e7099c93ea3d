/* Cost divided by one grouping, each part by the next, and so on: file > line > function. */
#pragma once

#include "model/trees/call_graph.h"

enum { MOST_LEVELS = 3 };

/* `leaves`, unless NULL, divides the parts of the last level. */
Tree *breakdown_create(Analysis *analysis, const Group *levels, size_t level_count,
                       MoreChildren *leaves);
