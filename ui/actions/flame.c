#include "ui/app/state.h"

static void choose(Pane *pane, Node *node) {
    if (!node || !node->depth)
        return;
    pane->chosen = node;
    pane->zoom_depth = MIN(pane->zoom_depth, node->depth);
}

Node *flame_widest_child(Tree *tree, Node *node) {
    Nodes children = tree_children(tree, node, FLAME_ORDER);
    Node *widest = NULL;
    for (size_t i = 0; i < children.count; i++)
        if (flame_weight(children.items[i]) > (widest ? flame_weight(widest) : 0))
            widest = children.items[i];
    return widest;
}

static void climb(App *app, int levels) {
    Pane *pane = app_main_pane(app);
    for (int i = 0; pane->chosen && i < abs(levels); i++)
        choose(pane, levels < 0 ? pane->chosen->parent
                                : flame_widest_child(pane->outline.tree, pane->chosen));
}

void flame_up(App *app) {
    climb(app, -1);
}

void flame_down(App *app) {
    climb(app, 1);
}

void flame_page_up(App *app) {
    climb(app, -app_main_pane(app)->area.height);
}

void flame_page_down(App *app) {
    climb(app, app_main_pane(app)->area.height);
}

void flame_top(App *app) {
    Pane *pane = app_main_pane(app);
    choose(pane, flame_widest_child(pane->outline.tree, &pane->outline.tree->root));
    pane->zoom_depth = 0;
}

/* Siblings come first, even those too narrow to draw; then the nearest box on the same level. */
static Node *neighbour(App *app, int direction) {
    Pane *pane = app_main_pane(app);
    Nodes siblings = tree_children(pane->outline.tree, pane->chosen->parent, FLAME_ORDER);
    size_t at = 0;
    while (siblings.items[at] != pane->chosen)
        at++;
    while ((at += (size_t)direction) < siblings.count)
        if (flame_weight(siblings.items[at]) > 0)
            return siblings.items[at];
    const FlameBox *previous = NULL;
    ARRAY_EACH (box, app->flame_boxes) {
        if (box->node->depth != pane->chosen->depth)
            continue;
        if (previous && (direction < 0 ? box : previous)->node == pane->chosen)
            return (direction < 0 ? previous : box)->node;
        previous = box;
    }
    return NULL;
}

static void step_aside(App *app, int direction) {
    if (app_main_pane(app)->chosen)
        choose(app_main_pane(app), neighbour(app, direction));
}

void flame_left(App *app) {
    step_aside(app, -1);
}

void flame_right(App *app) {
    step_aside(app, 1);
}

void flame_zoom_in(App *app) {
    Pane *pane = app_main_pane(app);
    if (pane->chosen && pane->zoom_depth == pane->chosen->depth) {
        action_enter(app);
    } else if (pane->chosen) {
        app_remember_visit(app);
        pane->zoom_depth = pane->chosen->depth;
    }
}

static bool zoom_out(Pane *pane) {
    bool zoomed = pane->zoom_depth > 0;
    pane->zoom_depth = 0;
    return zoomed;
}

void flame_back(App *app) {
    if (app->visits.count || !zoom_out(app_main_pane(app)))
        action_back(app);
}

void flame_widen(App *app) {
    if (!zoom_out(app_main_pane(app)))
        action_widen(app);
}

void flame_mouse(App *app, Event event) {
    Pane *pane = app_main_pane(app);
    if (event.key != MOUSE_CLICK) {
        climb(app, event.key == MOUSE_WHEEL_UP ? -1 : 1);
        return;
    }
    ARRAY_EACH (box, app->flame_boxes) {
        if (rect_contains(box->area, event.x, event.y)) {
            app_remember_visit(app);
            choose(pane, box->node);
            pane->zoom_depth = box->node->depth;
        }
    }
}
