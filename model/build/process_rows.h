/* The rows of a recording, with figures that cannot be summed, such as peak memory. */
#pragma once

#include "model/trees/call_graph.h"

#define FIGURE_PEAK_MEMORY "peak_memory"

/* The analysis' rows. Each has the largest peak memory of any of its processes. */
Tree *process_rows_create(Analysis *analysis);
/* The selected process that represents a row: one that failed, or else the longest. All zeroes if
 * there is none. */
ProcessRef process_rows_chief(const Analysis *analysis, const Grouping *grouping, RowId row);
