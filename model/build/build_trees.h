/* The trees that only a build has. */
#pragma once

#include "model/build/units.h"
#include "model/trees/tree.h"

/* Units, each divided into its ends. The analysis must be grouped by unit. */
Tree *unit_tree_create(Analysis *analysis);
/* The units that reach a row, each with the chains that lead from it down to that row. */
Tree *chain_tree_create(Analysis *analysis, RowId row);
/* The last build's steps: total is the duration, and self the step's share of the wall time.
 * The analysis must be grouped by function. */
Tree *timeline_tree_create(Analysis *analysis);

/* Adds a child for each unit that has cost in or below the frames with the key. */
void add_units_under(Tree *tree, Node *parent, const Analysis *analysis,
                     const uint32_t *key_of_frame, uint32_t key, Reach reach);
