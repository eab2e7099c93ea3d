/* The call tree as one grouping sees it. Frames outside every group, and a group's calls within
 * itself, are absorbed by the node above; the nodes that remain are heads. */
#pragma once

#include "model/costs/call_tree.h"

typedef struct {
    uint32_t *head;     /* by node: itself, or the head that absorbed it */
    int64_t *self;      /* by head: with that of the nodes that it absorbed */
    double *calls;      /* likewise; NULL when the profile counts none */
    int64_t *innermost; /* by head: the cost for which it is its row's deepest occurrence */
    uint32_t *first;    /* by row: its first head in preorder, or NO_ID */
    uint32_t *next;     /* by head: the next one of the same row */
} StackIndex;

/* With `fold`, a row that calls itself directly appears once. */
StackIndex *stack_index_create(const CallTree *tree, const Grouping *grouping, bool fold);
void stack_index_free(StackIndex *index);
