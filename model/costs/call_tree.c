#include "model/costs/call_tree.h"

/* Stack order is not tree order, so the tree's arrays are prefetched this many stacks ahead. */
enum { AHEAD = 16 };

static bool is_hidden(const Selection *selection, StackId stack) {
    return selection->frame_hidden[selection->profile->stacks.items[stack].frame];
}

/* By stack: the number of nodes in its subtree, plus one; 0 if no selected sample is in it. */
static uint32_t *measure_subtrees(const Selection *selection) {
    const Profile *profile = selection->profile;
    uint32_t *sizes = NEW(uint32_t, profile->stacks.count);
    sizes[ROOT_STACK] = 1;
    for (SampleId id = 0; id < profile->samples.count; id++)
        if (selection_has(selection, id))
            sizes[profile->samples.items[id].stack] = 1;
    for (StackId id = (StackId)profile->stacks.count - 1; id > ROOT_STACK; id--) {
        if (!sizes[id])
            continue;
        sizes[id] += !is_hidden(selection, id);
        uint32_t *above = &sizes[profile->stacks.items[id].parent];
        *above = MAX(*above, 1) + sizes[id] - 1;
    }
    return sizes;
}

/* Prefetches in three stages, each reading what an earlier call prefetched. Parents without a node
 * yet are skipped. Always inlined, or GCC would drop the call as having no effect. */
__attribute__((always_inline)) static inline void fetch_places(const CallTree *tree,
                                                               const Profile *profile, StackId id) {
    if (id + 3 * AHEAD >= profile->stacks.count)
        return;
    const Stack *stacks = profile->stacks.items;
    __builtin_prefetch(&tree->node_of_stack[stacks[id + 3 * AHEAD].parent]);
    if (stacks[id + 2 * AHEAD].parent < id)
        __builtin_prefetch(&tree->end[tree->node_of_stack[stacks[id + 2 * AHEAD].parent]], 1);
    if (stacks[id + AHEAD].parent < id) {
        uint32_t node = tree->end[tree->node_of_stack[stacks[id + AHEAD].parent]];
        __builtin_prefetch(tree->frame + node, 1);
        __builtin_prefetch(tree->parent + node, 1);
        __builtin_prefetch(tree->end + node, 1);
    }
}

/* Each node's `end` starts just after it and moves on as its children take their places. */
static void place_nodes(CallTree *tree, const Selection *selection, uint32_t *sizes) {
    const Profile *profile = selection->profile;
    tree->node_of_stack = sizes; /* each size is read once, just before it is replaced */
    tree->node_of_stack[ROOT_STACK] = 0;
    tree->frame[0] = NO_ID;
    tree->end[0] = 1;
    for (StackId id = 1; id < profile->stacks.count; id++) {
        Stack stack = profile->stacks.items[id];
        fetch_places(tree, profile, id);
        uint32_t above = tree->node_of_stack[stack.parent];
        if (!sizes[id] || is_hidden(selection, id)) {
            tree->node_of_stack[id] = above;
            continue;
        }
        uint32_t node = tree->end[above];
        tree->end[above] += sizes[id] - 1;
        tree->node_of_stack[id] = node;
        tree->frame[node] = stack.frame;
        tree->parent[node] = above;
        tree->end[node] = node + 1;
    }
}

static void add_costs(CallTree *tree, const Selection *selection) {
    const Profile *profile = selection->profile;
    for (SampleId id = 0; id < profile->samples.count; id++) {
        if (!selection_has(selection, id))
            continue;
        StackId stack = profile->samples.items[id].stack;
        uint32_t node = tree->node_of_stack[stack];
        Sample later = profile->samples.items[MIN(id + AHEAD, profile->samples.count - 1)];
        __builtin_prefetch(&tree->self[tree->node_of_stack[later.stack]], 1);
        tree->self[node] += column_get(&selection->self, id);
        int64_t calls = column_get(&selection->calls, id);
        if (calls != ABSENT && stack != ROOT_STACK && !is_hidden(selection, stack))
            tree->calls[node] += (double)calls;
    }
    for (uint32_t node = tree->count; node-- > 0;) {
        tree->total[node] += tree->self[node];
        if (node)
            tree->total[tree->parent[node]] += tree->total[node];
    }
}

void call_tree_build(CallTree *tree, const Selection *selection) {
    uint32_t *sizes = measure_subtrees(selection);
    uint32_t count = sizes[ROOT_STACK];
    *tree = (CallTree){
        .count = count,
        .frame = NEW(FrameId, count),
        .parent = NEW(uint32_t, count),
        .end = NEW(uint32_t, count),
        .self = NEW(int64_t, count),
        .total = NEW(int64_t, count),
        .calls = selection->calls.count ? NEW(double, count) : NULL,
    };
    place_nodes(tree, selection, sizes);
    add_costs(tree, selection);
}

void call_tree_free(CallTree *tree) {
    free(tree->frame);
    free(tree->parent);
    free(tree->end);
    free(tree->self);
    free(tree->total);
    free(tree->calls);
    free(tree->node_of_stack);
}
