#include "model/trees/sorting.h"

#include <math.h>

enum { RANK_COUNT = 4 };

/* Copied out of the nodes, so that comparisons stay in the cache. */
typedef struct {
    double ranks[RANK_COUNT];
    const char *name;
    Node *node;
} Entry;

static double rank_of(const Node *node, SortKey key) {
    Figure figure =
        key == SORT_TOTAL ? costs_weight(&node->costs) : costs_figure(&node->costs, key);
    if (!figure_known(figure))
        return -INFINITY;
    /* Sums of equal costs must tie, whatever order they were added in. */
    return key == SORT_CALLS ? figure.value : round(figure.percent * 1e10);
}

static double rank_of_change(const Node *node, SortKey key) {
    const Delta *delta =
        change_delta(node->change, key == SORT_TOTAL ? node_weight_key(node) : key);
    if (!figure_known(delta->figure))
        return -INFINITY;
    return fabs(key == SORT_CALLS ? delta->figure.value : round(delta->weight * 1e10));
}

static int compare_names(const Entry *a, const Entry *b) {
    int order = strcmp(a->name, b->name);
    if (!order)
        order = COMPARE(a->node->label->line, b->node->label->line);
    return order ? order : COMPARE(a->node->label->key, b->node->label->key);
}

static int compare_entries(const void *left, const void *right) {
    const Entry *a = *(const Entry *const *)left;
    const Entry *b = *(const Entry *const *)right;
    for (size_t i = 0; i < RANK_COUNT; i++)
        if (a->ranks[i] != b->ranks[i])
            return a->ranks[i] < b->ranks[i] ? 1 : -1;
    return compare_names(a, b);
}

static Entry entry_of(Node *node, SortKey key, bool placeholders_last) {
    Entry entry = {{-(placeholders_last && node->label->is_placeholder)}, node->label->name, node};
    if (key != SORT_NAME && node->change) {
        entry.ranks[1] = rank_of_change(node, key);
        entry.ranks[2] = rank_of(node, key);
        entry.ranks[3] = rank_of_change(node, SORT_CALLS);
    } else if (key != SORT_NAME) {
        entry.ranks[1] = rank_of(node, key);
        entry.ranks[2] = rank_of(node, key == SORT_SELF ? SORT_TOTAL : SORT_SELF);
        entry.ranks[3] = rank_of(node, SORT_CALLS);
    }
    return entry;
}

void sort_nodes(Node **nodes, size_t count, Order order, bool placeholders_last) {
    if (count < 2)
        return;
    Entry *entries = NEW(Entry, count);
    const Entry **sorted = NEW(const Entry *, count);
    for (size_t i = 0; i < count; i++) {
        entries[i] = entry_of(nodes[i], order.key, placeholders_last);
        sorted[i] = &entries[i];
    }
    qsort(sorted, count, sizeof *sorted, compare_entries);
    for (size_t i = 0; i < count; i++)
        nodes[order.reversed ? count - 1 - i : i] = sorted[i]->node;
    free(sorted);
    free(entries);
}
