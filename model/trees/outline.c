#include "model/trees/outline.h"

#include <math.h>

/* A node's `openness`. The last two are choices, and are remembered. */
enum { NOT_LOOKED_UP, NO_CHOICE, OPEN, CLOSED };
enum { PREVIEW_OF_ALL = UINT8_MAX };
/* Paths through arcs can be exponentially many, so a search makes only so many new nodes. */
enum { SEARCH_BUDGET = 1000000 };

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
    if (node->openness == NOT_LOOKED_UP)
        node->openness = id_map_get(&outline->opened, node->path) == OPEN ? OPEN : NO_CHOICE;
    return node->openness == OPEN || node->previewed;
}

static size_t count_listable(const Outline *outline, const Node *node) {
    Tree *tree = outline->tree;
    Order order = outline->options.order;
    bool is_cut = node->previewed && node->previewed != PREVIEW_OF_ALL &&
                  !outline->options.filtered && !order.reversed &&
                  tree_sort_key(tree, order) == tree_sort_key(tree, (Order){0});
    return is_cut ? MIN(node->previewed, node->child_count) : node->child_count;
}

static Nodes listable_children(Outline *outline, Node *node) {
    Nodes children = tree_children(outline->tree, node, outline->options.order);
    children.count = count_listable(outline, node);
    return children;
}

size_t outline_left_out(const Outline *outline, const Node *node) {
    return node->child_count - count_listable(outline, node);
}

static void mark(Outline *outline, Node *node, bool open) {
    bool stays = outline_is_open(outline, node) == open && !node->previewed;
    if (!node->depth || stays || !node->expandable)
        return;
    node->previewed = 0;
    node->openness = open ? OPEN : CLOSED;
    id_map_set(&outline->opened, node->path, node->openness);
}

bool outline_is_large_enough(const Outline *outline, const Node *node) {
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
    if (!outline_is_large_enough(outline, node))
        return false;
    if (!outline->options.filtered || below_match)
        return true;
    return tree_match(outline->tree, node) >=
           (outline->options.one_level ? MATCH_HERE : MATCH_BELOW);
}

bool outline_admits(Outline *outline, Node *node) {
    return is_listed(outline, node, false);
}

typedef struct {
    Nodes siblings;
    bool below_match;
    size_t next;
    Node *last_listed;
} Visit;

static void list_below(Outline *outline, Node *node, NodeList *rows) {
    Tree *tree = outline->tree;
    const OutlineOptions *options = &outline->options;
    ARRAY(Visit) visits = {0};
    ARRAY_PUSH(visits, (Visit){.siblings = listable_children(outline, node),
                               .below_match = options->filtered && is_below_match(outline, node)});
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
        if (visit->last_listed)
            visit->last_listed->has_sibling_below = true;
        visit->last_listed = child;
        child->has_sibling_below = false;
        if (!tree->nested || !outline_is_open(outline, child))
            continue;
        below_match = below_match || (options->filtered && tree_match(tree, child) == MATCH_HERE);
        ARRAY_PUSH(visits, (Visit){.siblings = listable_children(outline, child),
                                   .below_match = below_match});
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

void outline_preview(Outline *outline, Node *node, size_t children) {
    if (node->depth && (!outline_is_open(outline, node) || node->previewed))
        node->previewed = (uint8_t)MIN(children, PREVIEW_OF_ALL);
}

static bool is_in_preview(Outline *outline, const Node *node) {
    Nodes siblings =
        node->parent->previewed ? listable_children(outline, node->parent) : (Nodes){0};
    for (size_t i = 0; i < siblings.count; i++)
        if (siblings.items[i] == node)
            return true;
    return false;
}

void outline_open_above(Outline *outline, Node *node) {
    for (; node->parent; node = node->parent)
        if (!is_in_preview(outline, node))
            mark(outline, node->parent, true);
}

static bool may_go_on(const Outline *outline) {
    return progress_step(outline->options.progress, 0);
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

/* The first child that leads to a match, going on from `after` or from one end. */
static Node *next_lead(Outline *outline, Node *parent, const Node *after, bool backward) {
    Nodes children = tree_children(outline->tree, parent, outline->options.order);
    for (size_t i = 0; i < children.count; i++) {
        Node *child = children.items[backward ? children.count - 1 - i : i];
        if (!after && outline_is_large_enough(outline, child) && tree_match(outline->tree, child))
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
