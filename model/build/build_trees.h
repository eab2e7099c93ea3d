/* The trees that only a build has. */
#pragma once

#include "model/build/units.h"
#include "model/trees/call_graph.h"

/* The Build view's tree for the analysis' grouping. */
Tree *build_tree_create(Analysis *analysis);
/* The rows of any grouping, with the further figures that a build gives them. */
Tree *build_rows_create(Analysis *analysis);
/* Units, each divided into front end and back end. The analysis must be grouped by unit, target or
 * source directory. */
Tree *unit_tree_create(Analysis *analysis);
/* The chains of headers that lead to a header, or the places in the user's code that lead to a
 * template; each with its units. */
Tree *chain_tree_create(Analysis *analysis, RowId row);
/* The last build's steps, nested as they started each other. Total is the duration. Without
 * `every_process`, wrappers are left out as the query says. It must be grouped by function. */
Tree *timeline_tree_create(Analysis *analysis, bool every_process);

/* These add a child for each unit that has cost in or below the frames with the key. The second
 * leaves out the frames that lie below one with another key. */
MoreChildren add_units_under, add_units_directly_above;
