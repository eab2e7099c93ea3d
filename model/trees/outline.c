#include "model/trees/outline.h"

#include <math.h>

enum { UNDECIDED, OPEN, CLOSED };
/* Paths through arcs can be exponentially many, so a search makes only so many new nodes. */
enum { SEARCH_BUDGET = 1000000 };
/* A few seconds for an expansion, and a moment for the hot path, which opens unasked. */
enum { MOST_DEEP_EFFORT = 300000000, MOST_HOT_EFFORT = 10000000 };
#define HOT_SHARE 0.3

void outline_free(Outline *outline) {
    tree_free(outline->tree);
    ARRAY_FREE(outline->rows);
    id_map_free(&outline->opened);
    *outline = (Outline){0};
}

void outline_set_tree(Outline *outline, Tree *tree) {
    tree_free(outline->tree);
    outline->tree = tree;
    outline->rows.count = 0;
}

bool outline_is_open(Outline *outline, Node *node) {
    if (!node->expandable || outline->options.one_level)
        return false;
    if (node->openness == UNDECIDED)
        node->openness = id_map_get(&outline->opened, node->path) == OPEN ? OPEN : CLOSED;
    return node->openness == OPEN;
}

static void mark(Outline *outline, Node *node, bool open) {
    if (!node->depth || outline_is_open(outline, node) == open || !node->expandable)
        return;
    node->openness = open ? OPEN : CLOSED;
    id_map_set(&outline->opened, node->path, node->openness);
}

static bool is_large_enough(const Outline *outline, const Node *node) {
    double limit = outline->options.percent_limit;
    if (limit <= 0)
        return true;
    bool by_self = tree_sort_key(outline->tree, outline->options.order) == SORT_SELF &&
                   outline->tree->natural_sort == SORT_SELF;
    return fabs(node_significance(node, by_self)) >= limit;
}

static bool is_below_match(Outline *outline, Node *node) {
    for (; node->depth; node = node->parent)
        if (tree_match(outline->tree, node) == MATCH_HERE)
            return true;
    return false;
}

static bool is_listed(Outline *outline, Node *node, bool below_match) {
    if (!is_large_enough(outline, node))
        return false;
    if (!outline->options.filtered || below_match)
        return true;
    return tree_match(outline->tree, node) >=
           (outline->options.one_level ? MATCH_HERE : MATCH_BELOW);
}

typedef struct {
    Nodes siblings;
    size_t next;
    bool below_match;
} Visit;

static void list_below(Outline *outline, Node *node, NodeList *rows) {
    Tree *tree = outline->tree;
    const OutlineOptions *options = &outline->options;
    ARRAY(Visit) visits = {0};
    ARRAY_PUSH(visits, (Visit){tree_children(tree, node, options->order), 0,
                               options->filtered && is_below_match(outline, node)});
    while (visits.count && (!options->top || rows->count < options->top)) {
        Visit *visit = &ARRAY_LAST(visits);
        if (visit->next == visit->siblings.count) {
            visits.count--;
            continue;
        }
        Node *child = visit->siblings.items[visit->next++];
        bool below_match = visit->below_match;
        if (!is_listed(outline, child, below_match))
            continue;
        ARRAY_PUSH(*rows, child);
        if (!tree->nested || !outline_is_open(outline, child))
            continue;
        below_match = below_match || (options->filtered && tree_match(tree, child) == MATCH_HERE);
        ARRAY_PUSH(visits, (Visit){tree_children(tree, child, options->order), 0, below_match});
    }
    ARRAY_FREE(visits);
}

void outline_refresh(Outline *outline, OutlineOptions options) {
    outline->options = options;
    outline->rows.count = 0;
    if (outline->tree)
        list_below(outline, &outline->tree->root, &outline->rows);
}

void outline_set_open(Outline *outline, size_t row, bool open) {
    Node *node = outline->rows.items[row];
    mark(outline, node, open);
    if (outline->options.top) {
        outline_refresh(outline, outline->options);
        return;
    }
    size_t start = row + 1;
    size_t end = start;
    while (end < outline->rows.count && outline->rows.items[end]->depth > node->depth)
        end++;
    NodeList inserted = {0};
    if (outline_is_open(outline, node))
        list_below(outline, node, &inserted);
    size_t after = outline->rows.count - end;
    outline->rows.count = start + inserted.count + after;
    ARRAY_RESERVE(outline->rows, outline->rows.count);
    Node **rows = outline->rows.items;
    memmove(rows + start + inserted.count, rows + end, after * sizeof *rows);
    for (size_t i = 0; i < inserted.count; i++)
        rows[start + i] = inserted.items[i];
    ARRAY_FREE(inserted);
}

void outline_open(Outline *outline, Node *node) {
    mark(outline, node, true);
}

void outline_open_above(Outline *outline, Node *node) {
    for (node = node->parent; node; node = node->parent)
        mark(outline, node, true);
}

static bool may_go_on(const Outline *outline) {
    return progress_step(outline->options.progress, 0);
}

static double weight_of(const Node *node) {
    return fabs(node_significance(node, false));
}

/* Among equals the shallower comes first, or cost-free cycles would use up the budget. */
static bool is_heavier(const Node *a, const Node *b) {
    return weight_of(a) != weight_of(b) ? weight_of(a) > weight_of(b) : a->depth < b->depth;
}

static void heap_push(NodeList *heap, Node *node) {
    size_t at = heap->count;
    ARRAY_PUSH(*heap, node);
    for (; at && is_heavier(node, heap->items[(at - 1) / 2]); at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = node;
}

static Node *heap_pop(NodeList *heap) {
    Node *heaviest = heap->items[0];
    Node *moved = heap->items[--heap->count];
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
    NodeList heap = {0};
    heap_push(&heap, node);
    uint64_t most_effort = outline->tree->deep_effort + MOST_DEEP_EFFORT;
    for (size_t shown = 0; heap.count && shown < budget &&
                           outline->tree->deep_effort < most_effort && may_go_on(outline);) {
        Node *next = heap_pop(&heap);
        mark(outline, next, true);
        Nodes children = tree_children(outline->tree, next, UNSORTED);
        for (size_t i = 0; i < children.count; i++) {
            Node *child = children.items[i];
            if (!is_large_enough(outline, child))
                continue;
            shown += next->depth > 0;
            bool wanted = !outline->options.filtered || tree_match(outline->tree, child);
            if (child->expandable && wanted)
                heap_push(&heap, child);
        }
    }
    bool finished = !heap.count;
    ARRAY_FREE(heap);
    return finished;
}

void outline_close_all(Outline *outline, Node *node) {
    if (!node->depth)
        id_map_free(&outline->opened);
    NodeList pending = {0};
    ARRAY_PUSH(pending, node);
    while (pending.count) {
        Node *next = pending.items[--pending.count];
        mark(outline, next, false);
        for (size_t i = 0; i < next->child_count; i++)
            ARRAY_PUSH(pending, next->children[i]);
    }
    ARRAY_FREE(pending);
}

static Node *heaviest_child(Outline *outline, Node *node) {
    Nodes children = tree_children(outline->tree, node, outline->options.order);
    Node *heaviest = NULL;
    for (size_t i = 0; i < children.count; i++) {
        Node *child = children.items[i];
        if ((!heaviest || is_heavier(child, heaviest)) && is_listed(outline, child, false))
            heaviest = child;
    }
    return heaviest;
}

Node *outline_open_hot_path(Outline *outline, Node *node) {
    uint64_t most_effort = outline->tree->deep_effort + MOST_HOT_EFFORT;
    for (Node *start = node;;) {
        mark(outline, node, true);
        Node *child = heaviest_child(outline, node);
        bool seeking_match = outline->options.filtered && child &&
                             (node == start || tree_match(outline->tree, node) == MATCH_BELOW);
        bool dominates = child && weight_of(child) > 0 &&
                         (node == start || weight_of(child) >= HOT_SHARE * weight_of(node));
        /* In a comparison, changes below a node can cancel out in it. */
        bool hides_change = child && child->change && node->child_count == 1;
        if ((!dominates && !seeking_match && !hides_change) ||
            outline->tree->deep_effort > most_effort || !may_go_on(outline))
            return node;
        node = child;
    }
}

/* The first child that leads to a match, going on from `after` or from one end. */
static Node *next_lead(Outline *outline, Node *parent, const Node *after, bool backward) {
    Nodes children = tree_children(outline->tree, parent, outline->options.order);
    for (size_t i = 0; i < children.count; i++) {
        Node *child = children.items[backward ? children.count - 1 - i : i];
        if (!after && is_large_enough(outline, child) && tree_match(outline->tree, child))
            return child;
        if (child == after)
            after = NULL;
    }
    return NULL;
}

static Node *step_forward(Outline *outline, Node *node) {
    Node *next = next_lead(outline, node, NULL, false);
    for (; !next && node->depth; node = node->parent)
        next = next_lead(outline, node->parent, node, false);
    return next ? next : node;
}

static Node *step_backward(Outline *outline, Node *node) {
    Node *previous = node->depth ? next_lead(outline, node->parent, node, true) : node;
    if (!previous)
        return node->parent;
    for (Node *last; may_go_on(outline) && (last = next_lead(outline, previous, NULL, true));)
        previous = last;
    return previous;
}

SearchEnd outline_next_match(Outline *outline, Node **node, bool backward) {
    size_t most_nodes = outline->tree->node_count + SEARCH_BUDGET;
    for (size_t laps = 0; laps < 2; laps += (*node)->depth ? 0 : 1) {
        *node = backward ? step_backward(outline, *node) : step_forward(outline, *node);
        if (!may_go_on(outline))
            return SEARCH_ABANDONED;
        if ((*node)->depth && tree_match(outline->tree, *node) == MATCH_HERE)
            return SEARCH_FOUND;
        if (outline->tree->node_count > most_nodes)
            return SEARCH_ABANDONED;
    }
    return SEARCH_EXHAUSTED;
}
