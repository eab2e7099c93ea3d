/* Cost divided by one grouping, each part by the next, and so on: file > line > function. */
#pragma once

#include "model/costs/analysis.h"
#include "model/trees/tree.h"

enum { MOST_LEVELS = 3 };

/* The last level may be GROUP_UNIT. */
Tree *breakdown_create(Analysis *analysis, const Group *levels, size_t level_count);
