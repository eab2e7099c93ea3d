#include "model/trees/opening.h"

#include <math.h>

/* A few seconds for an expansion, and a moment for what opens unasked. */
enum { MOST_DEEP_EFFORT = 300000000, MOST_HOT_EFFORT = 10000000 };
#define HOT_SHARE 0.3
/* Of two branches that are about as heavy, the one that is first among its siblings opens first. */
#define OFF_THE_HOT_PATH 0.75
/* A row is small if it has under 1% of the tree's cost, or under 0.4 of what each row would have if
 * the screen's rows shared the cost equally. */
#define SMALL_SHARE 0.01
#define SMALL_PART_OF_FAIR_SHARE 0.4

static double weight_of(const Node *node) {
    return fabs(node_significance(node, false));
}

typedef struct {
    Node *node;
    double weight;
} Candidate;

typedef ARRAY(Candidate) Heap;

/* Among equals the shallower comes first, or cost-free cycles would use up the budget. */
static bool is_heavier(Candidate a, Candidate b) {
    return a.weight != b.weight ? a.weight > b.weight : a.node->depth < b.node->depth;
}

static void heap_push(Heap *heap, Candidate candidate) {
    size_t at = heap->count;
    ARRAY_PUSH(*heap, candidate);
    for (; at && is_heavier(candidate, heap->items[(at - 1) / 2]); at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = candidate;
}

static Node *heap_pop(Heap *heap) {
    Node *heaviest = heap->items[0].node;
    Candidate moved = heap->items[--heap->count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && is_heavier(heap->items[child + 1], heap->items[child]);
        if (!is_heavier(heap->items[child], moved))
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = moved;
    return heaviest;
}

bool outline_open_all(Outline *outline, Node *node, size_t budget) {
    Heap heap = {0};
    heap_push(&heap, (Candidate){node, 0});
    uint64_t most_effort = outline->tree->deep_effort + MOST_DEEP_EFFORT;
    for (size_t shown = 0; heap.count && shown < budget &&
                           outline->tree->deep_effort < most_effort &&
                           outline_may_go_on(outline);) {
        Node *next = heap_pop(&heap);
        outline_open(outline, next);
        Nodes children = tree_children(outline->tree, next, UNSORTED);
        for (size_t i = 0; i < children.count; i++) {
            Node *child = children.items[i];
            if (!outline_is_large_enough(outline, child))
                continue;
            shown += next->depth > 0;
            bool wanted = !outline->options.filtered || tree_match(outline->tree, child);
            if (child->expandable && wanted)
                heap_push(&heap, (Candidate){child, weight_of(child)});
        }
    }
    bool finished = !heap.count;
    ARRAY_FREE(heap);
    return finished;
}

static Node *heaviest_child(Outline *outline, Node *node) {
    Nodes children = tree_children(outline->tree, node, outline->options.order);
    Node *heaviest = NULL;
    for (size_t i = 0; i < children.count; i++) {
        Node *child = children.items[i];
        if ((!heaviest || weight_of(child) > weight_of(heaviest)) && outline_admits(outline, child))
            heaviest = child;
    }
    return heaviest;
}

Node *outline_open_hot_path(Outline *outline, Node *node) {
    uint64_t most_effort = outline->tree->deep_effort + MOST_HOT_EFFORT;
    for (Node *start = node;;) {
        Node *child = heaviest_child(outline, node);
        bool seeking_match = outline->options.filtered && child &&
                             (node == start || tree_match(outline->tree, node) == MATCH_BELOW);
        bool dominates = child && weight_of(child) > 0 &&
                         (node == start || weight_of(child) >= HOT_SHARE * weight_of(node));
        /* In a comparison, changes below a node can cancel out in it. */
        bool hides_change = child && child->change && node->child_count == 1;
        if ((!dominates && !seeking_match && !hides_change) ||
            outline->tree->deep_effort > most_effort || !outline_may_go_on(outline)) {
            outline_open_above(outline, node);
            outline_open(outline, node);
            return node;
        }
        node = child;
    }
}

typedef struct {
    Outline *outline;
    uint32_t deepest;
    double least_weight;
    size_t free_rows;
    Node *lowest; /* of the large rows so far: what opens below it pushes nothing down */
    Heap closed;
} Filling;

/* By the figure that the rows are sorted by. Placeholder rows at the end have no weight. */
static double listed_weight(const Tree *tree, const Node *node) {
    if (tree->placeholders_last && node->label->is_placeholder)
        return 0;
    double weight = fabs(node_significance(node, tree_sort_key(tree, (Order){0}) == SORT_SELF));
    /* In a comparison, changes below a node can cancel out in it, so its cost counts a little. */
    return node->change ? fmax(weight, SMALL_SHARE * costs_weight(&node->costs).percent) : weight;
}

static size_t count_large(const Filling *filling, Nodes siblings) {
    size_t count = 0;
    while (count < siblings.count &&
           listed_weight(filling->outline->tree, siblings.items[count]) > filling->least_weight &&
           outline_is_large_enough(filling->outline, siblings.items[count]))
        count++;
    return count;
}

static void list_large_children(Filling *filling, Node *node) {
    Outline *outline = filling->outline;
    Nodes children = tree_children(outline->tree, node, (Order){0});
    size_t large = count_large(filling, children);
    size_t count = MIN(large, filling->free_rows);
    if (!count)
        return;
    bool is_lowest = node == filling->lowest;
    outline_preview(outline, node,
                    is_lowest && count < large ? children : (Nodes){children.items, count});
    if (node->depth && !outline_is_open(outline, node))
        return;
    size_t rows = is_lowest ? count : children.count - outline_left_out(outline, node);
    filling->free_rows -= MIN(rows, filling->free_rows);
    if (is_lowest)
        filling->lowest = children.items[count - 1];
    for (size_t i = 0; i < count; i++) {
        Node *child = children.items[i];
        double weight = listed_weight(outline->tree, child) * (i ? OFF_THE_HOT_PATH : 1);
        if (child->expandable && child->depth < filling->deepest)
            heap_push(&filling->closed, (Candidate){child, weight});
    }
}

static double least_large_weight(Tree *tree, size_t screen_rows) {
    Nodes top = tree_children(tree, &tree->root, UNSORTED);
    double whole = 0;
    for (size_t i = 0; i < top.count; i++)
        whole += listed_weight(tree, top.items[i]);
    return fmin(whole, 100) * fmax(SMALL_SHARE, SMALL_PART_OF_FAIR_SHARE / (double)screen_rows);
}

void outline_fill_screen(Outline *outline, uint32_t deepest) {
    Tree *tree = outline->tree;
    size_t top = outline->options.top;
    size_t rows = MIN(outline->options.screen_rows, top ? top : SIZE_MAX);
    if (!rows)
        return;
    Filling filling = {outline, deepest, least_large_weight(tree, rows), rows,
                       .lowest = &tree->root};
    uint64_t most_effort = tree->deep_effort + MOST_HOT_EFFORT;
    heap_push(&filling.closed, (Candidate){&tree->root, 0});
    while (filling.closed.count && filling.free_rows && tree->deep_effort < most_effort &&
           outline_may_go_on(outline))
        list_large_children(&filling, heap_pop(&filling.closed));
    /* Small rows are listed too where that pushes no row off the screen. */
    outline_refresh(outline, outline->options);
    size_t listed = outline->rows.count;
    ARRAY_EACH (node, outline->previewed) {
        size_t left_out = outline_left_out(outline, *node);
        if (listed + left_out <= rows || (listed < rows && *node == filling.lowest->parent)) {
            listed += left_out;
            outline_preview(outline, *node, tree_children(tree, *node, UNSORTED));
        }
    }
    ARRAY_FREE(filling.closed);
}
