/* The flame graph. Its cursor is a node, and its zoom is one of that node's ancestors. */
#include "ui/views/views.h"

#include "ui/widgets/flame_graph.h"

static void show(App *app) {
    app_show_view(app, &FLAME_VIEW);
}

static bool has_call_totals(const Summary *summary) {
    return summary->has_call_totals;
}

static void choose(Pane *pane, Node *node) {
    if (!node || !node->depth)
        return;
    pane->chosen = node;
    pane->zoom_depth = MIN(pane->zoom_depth, node->depth);
}

/* NULL when no child has any width. */
static Node *widest_child(Tree *tree, Node *node) {
    Nodes children = tree_children(tree, node, FLAME_ORDER);
    Node *widest = NULL;
    for (size_t i = 0; i < children.count; i++)
        if (flame_weight(children.items[i]) > (widest ? flame_weight(widest) : 0))
            widest = children.items[i];
    return widest;
}

static bool choose_or_start(Pane *pane, Node *node) {
    Tree *tree = pane->outline.tree;
    pane->chosen = node && node->depth ? node : widest_child(tree, &tree->root);
    pane->zoom_depth = pane->chosen == node && node ? MIN(pane->zoom_depth, node->depth) : 0;
    return node && pane->chosen == node;
}

static void climb(App *app, int levels) {
    Pane *pane = app_main_pane(app);
    for (int i = 0; pane->chosen && i < abs(levels); i++)
        choose(pane,
               levels < 0 ? pane->chosen->parent : widest_child(pane->outline.tree, pane->chosen));
}

static void go_up(App *app) {
    climb(app, -1);
}

static void go_down(App *app) {
    climb(app, 1);
}

static void go_page_up(App *app) {
    climb(app, -app_main_pane(app)->area.height);
}

static void go_page_down(App *app) {
    climb(app, app_main_pane(app)->area.height);
}

static void go_to_top(App *app) {
    Pane *pane = app_main_pane(app);
    choose(pane, widest_child(pane->outline.tree, &pane->outline.tree->root));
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
    const NodeBox *previous = NULL;
    ARRAY_EACH (box, pane->boxes) {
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

static void go_left(App *app) {
    step_aside(app, -1);
}

static void go_right(App *app) {
    step_aside(app, 1);
}

static void zoom_in(App *app) {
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

/* Backspace and Esc have their usual meaning once the graph is zoomed out. */
static void go_back(App *app) {
    if (app->visits.count || !zoom_out(app_main_pane(app)))
        app_go_back(app);
}

static void widen(App *app) {
    if (!zoom_out(app_main_pane(app)))
        action_widen(app);
}

static bool use_mouse(App *app, Gesture gesture) {
    Pane *pane = app_main_pane(app);
    if (gesture.key != MOUSE_CLICK) {
        climb(app, gesture.key == MOUSE_WHEEL_UP ? -1 : 1);
        return true;
    }
    ARRAY_EACH (box, pane->boxes) {
        if (rect_contains(box->area, gesture.x, gesture.y)) {
            app_remember_visit(app);
            choose(pane, box->node);
            pane->zoom_depth = box->node->depth;
        }
    }
    return rect_contains(pane->area, gesture.x, gesture.y);
}

static const Action KEYS[] = {
    {.keys = "Up", .vi_keys = "Up k", .help = "the box above", .run = go_up},
    {.keys = "Down", .vi_keys = "Down j", .help = "the widest box below", .run = go_down},
    {.keys = "Left", .vi_keys = "Left h", .help = "the box to the left", .run = go_left},
    {.keys = "Right", .vi_keys = "Right l", .help = "the box to the right", .run = go_right},
    {.keys = "PgUp", .vi_keys = "PgUp Ctrl-U", .help = "a page up", .run = go_page_up},
    {.keys = "PgDn Space End *",
     .vi_keys = "PgDn Space End * Ctrl-D",
     .help = "a page down the widest boxes",
     .run = go_page_down},
    {.keys = "Home", .help = "the top", .run = go_to_top},
    {.keys = "Enter", .help = "zoom in; again for the flat view", .run = zoom_in, .hint = "zoom"},
    {.keys = "Backspace", .help = "the previous zoom", .run = go_back},
    {.keys = "Esc", .help = "zoom out fully", .run = widen},
};

static const Picture PICTURE = {.order = {.key = FLAME_SORT_KEY}, .choose = choose_or_start};

static const ViewScreen SCREEN = {
    .about = "Each box is a function, as wide as its cost, above those that it calls. Colours tell "
             "modules apart.",
    .title = "Flame",
    .opener = {.keys = "4", .help = "flame graph", .run = show},
    .keys = {"Flame graph", KEYS, COUNT_OF(KEYS)},
    .hints = "f",
    .draw = draw_flame,
    .picture = &PICTURE,
    .stays_when_regrouped = true,
    .mouse = use_mouse,
};

const View FLAME_VIEW = {
    .name = "flame",
    .inverted_name = "inverted-flame",
    .tree = {.shape = TREE_TOP_DOWN, .needs_totals = true},
    .rows = &CALL_TREE_ROWS,
    .screen = &SCREEN,
    .applies = has_call_totals,
    .shows_context = true,
};
