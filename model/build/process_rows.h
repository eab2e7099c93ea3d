/* The rows of a recording, with what cannot be summed. */
#pragma once

#include "model/trees/call_graph.h"

#define FIGURE_PEAK_MEMORY "peak_memory"

/* The analysis' rows. Each has the largest peak memory of any of its processes. */
Tree *process_rows_create(Analysis *analysis);
/* Of the selected processes in a row, one that failed or else the longest; or else all zeroes. */
ProcessRef process_rows_chief(const Analysis *analysis, const Grouping *grouping, RowId row);
