/* The selected stacks as one tree of frames, laid out in preorder: node 0 is the root, and a node's
 * descendants are the nodes after it, up to its `end`. So every sum over it is one forward pass. */
#pragma once

#include "model/query/selection.h"

typedef struct {
    uint32_t count;
    FrameId *frame;
    uint32_t *parent, *end;
    int64_t *self, *total;
    double *calls;           /* NULL when the profile counts none */
    uint32_t *node_of_stack; /* where a selected stack's self cost went */
} CallTree;

void call_tree_build(CallTree *tree, const Selection *selection);
void call_tree_free(CallTree *tree);
