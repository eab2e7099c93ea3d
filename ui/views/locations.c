/* Cost by file, then by line, then by function. */
#include "ui/views/views.h"

static void show(App *app) {
    app_show_view(app, &LOCATIONS_VIEW);
}

static void open_first_file(Outline *outline) {
    Tree *tree = outline->tree;
    Nodes files = tree_children(tree, &tree->root, outline->options.order);
    Nodes lines = files.count ? tree_children(tree, files.items[0], UNSORTED) : files;
    if (lines.count)
        outline_open_above(outline, lines.items[0]);
}

static Node *locate(Study *study, Tree *tree, const Label *label) {
    const Label *row = study_related_row(study, label, label->group);
    Node *node = row ? study_locate(study, tree, row) : NULL;
    /* A line's row already names its function. */
    if (node && node->depth > 1 && node->parent->label->group == GROUP_LINE &&
        node->parent->child_count == 1)
        return node->parent;
    return node;
}

static bool enter(App *app, Node *node) {
    if (node->label->group == GROUP_FUNCTION)
        return false;
    Outline *outline = &app_main_pane(app)->outline;
    Nodes below = tree_children(outline->tree, node, outline->options.order);
    if (node->label->group == GROUP_LINE && below.count == 1)
        app_go_to_row(app, below.items[0]->label);
    else
        action_toggle(app);
    return true;
}

static const ViewScreen SCREEN = {
    .title = "Locations",
    .opener = {.keys = "3", .help = "cost by file and line", .run = show},
    .hints = "a + s",
    .draw = draw_main_table,
    .open_branches = open_first_file,
    .locate = locate,
    .enter = enter,
};

const View LOCATIONS_VIEW = {
    .name = "locations",
    .tree = {.shape = TREE_LOCATIONS},
    .screen = &SCREEN,
    .name_column = "Location",
};
