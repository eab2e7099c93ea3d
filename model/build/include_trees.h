/* The trees that come from the include graph. */
#pragma once

#include "model/trees/call_graph.h"

#define FIGURE_UNITS "units"
#define FIGURE_REBUILD "rebuild"
#define FIGURE_SAVING "saving"
#define FIGURE_PARSING "parsing"
#define FIGURE_INSTANTIATION "instantiation"
#define FIGURE_SOLE_UNITS "sole_units"

/* include_rows.c */
/* The analysis' rows, with what touching each rebuilds. It must be grouped by header. */
Tree *header_rows_create(Analysis *analysis, Walk walk);
/* The rest need it grouped by include. Total cost is what removing a line would save. */
/* All the lines, or those in the file of `example` unless that is NULL. */
Tree *include_rows_create(Analysis *analysis, const Label *example);

/* route_tree.c. The row may be NO_ID. */
/* The other lines that would still lead to some of this line's headers, with those headers'
 * cost. */
Tree *route_tree_create(Analysis *analysis, RowId row);
/* The headers that would no longer be read without the line, each with its own cost. */
Tree *loss_tree_create(Analysis *analysis, RowId row);
