/* Private to the call graph: what its two ways of finding children share. */
#pragma once

#include "model/trees/call_graph.h"

typedef struct {
    Analysis *analysis;
    Walk walk;
    enum { FROM_EVERY_ROW, FROM_GIVEN_ROWS, FROM_THE_TOP } start;
    const RowId *rows; /* the given ones */
    size_t row_count;
    MoreChildren *more;
    bool bounds_totals; /* of calls that have only a self cost */

    uint32_t *slot_of_row; /* scratch for merging children; all NO_ID between uses */
    uint32_t *reach;       /* what the filter can reach, in the walker's own terms */
    unsigned reach_revision;

    /* On arcs: what it can reach without passing a row on the path to this node. */
    const Node *detours_from;
    uint32_t *detours;
    /* On stacks: the sets of places that are too large for the tree's arena. */
    ARRAY(struct PlaceSet *) large_sets;
} Walker;

/* The rows that `node` starts from: the given rows at the root, or else its own. */
const RowId *walker_start_rows(const Walker *walker, const Node *node, size_t *count);
Node *walker_add_child(Tree *tree, Node *parent, RowId row, Costs costs);

void stack_walk_load(Tree *tree, Node *node);
bool stack_walk_leads_on(Walker *walker, RowId row);
uint32_t *stack_walk_reach(Walker *walker);
bool stack_walk_reaches_match(Walker *walker, const Node *node);
void stack_walk_release(Walker *walker);

void arc_walk_load(Tree *tree, Node *node);
bool arc_walk_leads_on(Walker *walker, RowId row);
uint32_t *arc_walk_reach(Walker *walker);
bool arc_walk_reaches_match(Walker *walker, const Node *node);
