#include "ui/app/pane.h"

void pane_clear(Pane *pane) {
    outline_free(&pane->outline);
    ARRAY_FREE(pane->boxes);
    id_map_free(&pane->modules_drawn);
    *pane = (Pane){.picture = pane->picture};
}

Node *pane_node(const Pane *pane) {
    if (pane->picture)
        return pane->outline.tree ? pane->chosen : NULL;
    return pane->cursor < pane->outline.rows.count ? pane->outline.rows.items[pane->cursor] : NULL;
}

bool pane_is_at_start(const Pane *pane) {
    if (!pane->picture)
        return pane->cursor == pane->start_row;
    const Node *node = pane_node(pane);
    return !node || (node == node->parent->children[0] && node->depth == 1);
}

Trail pane_trail(const Pane *pane) {
    Trail trail = {0};
    const Node *node = pane_node(pane);
    if (node)
        ARRAY_FILL_TO(trail, node->depth, 0);
    for (; node && node->depth; node = node->parent)
        trail.items[node->depth - 1] = node_key(node);
    return trail;
}

Node *trail_follow(const Trail *trail, Tree *tree) {
    Node *node = &tree->root;
    ARRAY_EACH (key, *trail) {
        Node *child = tree_find_child(tree, node, *key);
        if (!child)
            break;
        node = child;
    }
    return node;
}

bool pane_show(Pane *pane, OutlineOptions options, Node *node) {
    Outline *outline = &pane->outline;
    outline->options = options;
    if (pane->picture)
        return pane->picture->choose(pane, node);
    if (node)
        outline_open_above(outline, node);
    outline_refresh(outline, options);
    pane->cursor = pane->start_row = 0;
    if (!node)
        return false;
    Node **ancestors = NEW(Node *, (size_t)node->depth + 1);
    for (Node *above = node; above; above = above->parent)
        ancestors[above->depth] = above;
    for (size_t row = 0; row < outline->rows.count && pane_node(pane) != node; row++) {
        const Node *listed = outline->rows.items[row];
        if (listed->depth <= node->depth && ancestors[listed->depth] == listed)
            pane->cursor = row;
    }
    free(ancestors);
    return pane_node(pane) == node;
}

void pane_move(Pane *pane, long rows) {
    long last = (long)pane->outline.rows.count - 1;
    pane->cursor = (size_t)MAX(0, MIN((long)pane->cursor + rows, last));
}

void pane_jump(Pane *pane, size_t row) {
    pane->cursor = row;
    pane->has_jumped = true;
}

void pane_scroll_to_cursor(Pane *pane, int height) {
    size_t rows = (size_t)MAX(height, 1);
    size_t count = pane->outline.rows.count;
    bool far = pane->cursor + rows < pane->top || pane->cursor > pane->top + 2 * rows;
    bool is_off_screen = pane->cursor < pane->top || pane->cursor >= pane->top + rows;
    if (far || (pane->has_jumped && is_off_screen))
        pane->top = pane->cursor - MIN(pane->cursor, rows / 2);
    pane->has_jumped = false;
    pane->top = MIN(MIN(pane->top, pane->cursor), count - MIN(count, rows));
    if (pane->cursor >= pane->top + rows)
        pane->top = pane->cursor - rows + 1;
}
