/* The trees that follow calls, over stacks or over arcs. */
#pragma once

#include "model/costs/analysis.h"
#include "model/trees/tree.h"

typedef enum {
    WALK_NONE,    /* rows have no children */
    WALK_CALLEES, /* from a row's outermost occurrences, with their inclusive cost */
    WALK_CALLERS, /* from its innermost occurrences, with their inclusive cost */
    WALK_SELF,    /* the callers that its self cost came through */
} Walk;

/* Adds further children to `parent`, for the cost in the frames that have the key. */
typedef void MoreChildren(Tree *tree, Node *parent, const Analysis *analysis,
                          const uint32_t *key_of_frame, uint32_t key);

/* The analysis' rows, each leading on along `walk`. */
Tree *call_graph_rows(Analysis *analysis, Walk walk);
/* The callers or callees of the given rows, taken together. `more`, unless NULL, adds to those of
 * the first row. */
Tree *call_graph_around(Analysis *analysis, Walk walk, const RowId *rows, size_t count,
                        MoreChildren *more);
/* From the outermost functions down. Where calls have no totals, people get upper bounds to find
 * the hot path by. Programs get only what the file says. */
Tree *call_graph_top_down(Analysis *analysis, bool for_programs);

/* Which figures the analysis' rows have. */
Provides call_graph_provides(const Analysis *analysis);
