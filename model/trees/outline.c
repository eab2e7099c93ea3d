#include "model/trees/outline.h"

#include <math.h>

/* A node's `openness`. The last two are choices, and are remembered. */
enum { NOT_LOOKED_UP, NO_CHOICE, OPEN, CLOSED };
enum { NO_PREVIEW, PREVIEW_OF_SOME, PREVIEW_OF_ALL };
/* Paths through arcs can be exponentially many, so a search makes only so many new nodes. */
enum { SEARCH_BUDGET = 1000000 };

void outline_free(Outline *outline) {
    tree_free(outline->tree);
    ARRAY_FREE(outline->rows);
    ARRAY_FREE(outline->previewed);
    id_map_free(&outline->opened);
    *outline = (Outline){0};
}

void outline_set_tree(Outline *outline, Tree *tree) {
    tree_free(outline->tree);
    outline->tree = tree;
    outline->rows.count = outline->previewed.count = 0;
}

bool outline_is_open(Outline *outline, Node *node) {
    if (!node->expandable || outline->options.one_level)
        return false;
    if (node->openness == NOT_LOOKED_UP) {
        uint32_t choice = id_map_get(&outline->opened, node->path);
        node->openness = choice == NO_ID ? NO_CHOICE : (uint8_t)choice;
    }
    return node->openness == OPEN || node->preview;
}

static bool is_left_out(const Outline *outline, const Node *node) {
    return node->parent->preview == PREVIEW_OF_SOME && !node->is_in_preview &&
           !outline->options.filtered;
}

size_t outline_left_out(const Outline *outline, const Node *node) {
    size_t count = 0;
    for (size_t i = 0; node->preview == PREVIEW_OF_SOME && i < node->child_count; i++)
        count += is_left_out(outline, node->children[i]) &&
                 outline_is_large_enough(outline, node->children[i]);
    return count;
}

static void set_preview(Outline *outline, Node *node, uint8_t preview) {
    bool was_open = outline_is_open(outline, node);
    bool is_chosen =
        node->openness == OPEN || (node->openness == CLOSED && !outline->options.filtered);
    if (!node->depth || !node->expandable || is_chosen)
        return;
    if (!was_open)
        ARRAY_PUSH(outline->previewed, node);
    node->preview = preview;
}

static void mark(Outline *outline, Node *node, bool open) {
    if (open && outline->opens_previews) {
        set_preview(outline, node, PREVIEW_OF_ALL);
        return;
    }
    bool stays = outline_is_open(outline, node) == open && !node->preview;
    if (!node->depth || stays || !node->expandable)
        return;
    node->preview = NO_PREVIEW;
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
    ARRAY_PUSH(visits, (Visit){.siblings = tree_children(tree, node, options->order),
                               .below_match = options->filtered && is_below_match(outline, node)});
    while (visits.count && (!options->top || rows->count < options->top)) {
        Visit *visit = &ARRAY_LAST(visits);
        if (visit->next == visit->siblings.count) {
            visits.count--;
            continue;
        }
        Node *child = visit->siblings.items[visit->next++];
        bool below_match = visit->below_match;
        if (is_left_out(outline, child) || !is_listed(outline, child, below_match))
            continue;
        ARRAY_PUSH(*rows, child);
        if (visit->last_listed)
            visit->last_listed->has_sibling_below = true;
        visit->last_listed = child;
        child->has_sibling_below = false;
        if (!tree->nested || !outline_is_open(outline, child))
            continue;
        below_match = below_match || (options->filtered && tree_match(tree, child) == MATCH_HERE);
        ARRAY_PUSH(visits, (Visit){.siblings = tree_children(tree, child, options->order),
                                   .below_match = below_match});
    }
    /* If `top` ended the list, the tree's lines still show that it goes on. */
    ARRAY_EACH (visit, visits)
        if (visit->last_listed && visit->next < visit->siblings.count)
            visit->last_listed->has_sibling_below = true;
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

void outline_preview(Outline *outline, Node *node, Nodes shown) {
    for (size_t i = 0; i < node->child_count; i++)
        node->children[i]->is_in_preview = false;
    for (size_t i = 0; i < shown.count; i++)
        shown.items[i]->is_in_preview = true;
    set_preview(outline, node, shown.count < node->child_count ? PREVIEW_OF_SOME : PREVIEW_OF_ALL);
}

void outline_drop_previews(Outline *outline) {
    ARRAY_EACH (node, outline->previewed)
        (*node)->preview = NO_PREVIEW;
    outline->previewed.count = 0;
}

void outline_open_above(Outline *outline, Node *node) {
    for (; node->parent; node = node->parent)
        if (!node->parent->preview || is_left_out(outline, node))
            mark(outline, node->parent, true);
}

bool outline_may_go_on(const Outline *outline) {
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
    for (Node *last;
         outline_may_go_on(outline) && (last = next_lead(outline, previous, NULL, true));)
        previous = last;
    return previous;
}

SearchEnd outline_next_match(Outline *outline, Node **node, bool backward) {
    size_t most_nodes = outline->tree->node_count + SEARCH_BUDGET;
    for (size_t laps = 0; laps < 2; laps += (*node)->depth ? 0 : 1) {
        *node = backward ? step_backward(outline, *node) : step_forward(outline, *node);
        if (!outline_may_go_on(outline))
            return SEARCH_ABANDONED;
        if ((*node)->depth && tree_match(outline->tree, *node) == MATCH_HERE)
            return SEARCH_FOUND;
        if (outline->tree->node_count > most_nodes)
            return SEARCH_ABANDONED;
    }
    return SEARCH_EXHAUSTED;
}
