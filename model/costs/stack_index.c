#include "model/costs/stack_index.h"

static void find_heads(StackIndex *index, const CallTree *tree, const RowId *row_of_frame,
                       bool fold) {
    index->self[0] = tree->self[0];
    for (uint32_t node = 1; node < tree->count; node++) {
        RowId row = row_of_frame[tree->frame[node]];
        uint32_t above = index->head[tree->parent[node]];
        bool absorbed = row == NO_ID || (fold && above && row_of_frame[tree->frame[above]] == row);
        uint32_t head = index->head[node] = absorbed ? above : node;
        index->self[head] += tree->self[node];
        if (tree->calls && row != NO_ID)
            index->calls[head] += tree->calls[node];
    }
}

/* Visits heads in reverse preorder. For each row, the heads not yet found inside another form a
 * stack. Each head pops those in its subtree, which are its nearest recursive calls. */
static void link_rows(StackIndex *index, const CallTree *tree, const RowId *row_of_frame) {
    uint32_t *after_subtree = NEW(uint32_t, tree->count);
    for (uint32_t node = tree->count - 1; node > 0; node--) {
        if (index->head[node] != node)
            continue;
        RowId row = row_of_frame[tree->frame[node]];
        uint32_t later = index->next[node] = index->first[row];
        index->innermost[node] = tree->total[node];
        for (; later < tree->end[node]; later = after_subtree[later])
            index->innermost[node] -= tree->total[later];
        after_subtree[node] = later;
        index->first[row] = node;
    }
    free(after_subtree);
}

StackIndex *stack_index_create(const CallTree *tree, const Grouping *grouping, bool fold) {
    StackIndex *index = NEW(StackIndex, 1);
    *index = (StackIndex){
        .head = NEW(uint32_t, tree->count),
        .self = NEW(int64_t, tree->count),
        .calls = tree->calls ? NEW(double, tree->count) : NULL,
        .innermost = NEW(int64_t, tree->count),
        .first = ids_new(grouping->labels.count),
        .next = NEW(uint32_t, tree->count),
    };
    find_heads(index, tree, grouping->row_of_frame, fold);
    link_rows(index, tree, grouping->row_of_frame);
    return index;
}

void stack_index_free(StackIndex *index) {
    if (!index)
        return;
    free(index->head);
    free(index->self);
    free(index->calls);
    free(index->innermost);
    free(index->first);
    free(index->next);
    free(index);
}
