/* Cost by file, then by line, then by function. */
#include "ui/views/views.h"

static void show(App *app) {
    app_show_view(app, &LOCATIONS_VIEW);
}

/* A build's steps have files, but no lines. */
static bool has_lines(const Summary *summary) {
    return summary->has_locations && summary->build != BUILD_STEPS &&
           !summary->profile->processes.count;
}

static void open_heaviest_files(Outline *outline) {
    enum { LEVEL_OF_LINES = 2 };
    Tree *tree = outline->tree;
    outline_fill_screen(outline, LEVEL_OF_LINES);
    Nodes files = tree_children(tree, &tree->root, outline->options.order);
    /* The first file opens even if it has no large line, to show that files have lines. */
    if (!files.count || outline_is_open(outline, files.items[0]))
        return;
    Nodes lines = tree_children(tree, files.items[0], (Order){0});
    lines.count = MIN(lines.count, MAX(outline->options.screen_rows / 3, 1));
    outline_preview(outline, files.items[0], lines);
}

/* Cost without a location is listed last, perhaps far below the screen, so a line gives its sum. */
static void draw(App *app, Canvas *canvas, Rect area) {
    enum { WORTH_SAYING_PERCENT = 5 };
    Outline *outline = &app_main_pane(app)->outline;
    Nodes files = tree_children(outline->tree, &outline->tree->root, UNSORTED);
    Figure unplaced = {0};
    for (size_t i = 0; i < files.count; i++)
        if (files.items[i]->label->is_placeholder && !files.items[i]->change)
            figure_add(&unplaced, files.items[i]->costs.self);
    if (unplaced.percent >= WORTH_SAYING_PERCENT && files.count > 1 && !outline->options.filtered &&
        outline->rows.count >= (size_t)area.height && canvas->height >= HEIGHT_FOR_EXTRAS) {
        Pen pen = canvas_pen(canvas, rect_take_bottom(&area, 1), 0);
        pen_printf(&pen, STYLE(COLOUR_WARM, 0), " %s has no source location, and is at the end.",
                   number_percent(unplaced).text);
    }
    draw_main_table(app, canvas, area);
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
    .about = "Cost by source file, then by line, then by function.",
    .title = "Locations",
    .opener = {.keys = "3", .help = "cost by file and line", .run = show},
    .hints = "a + s",
    .draw = draw,
    .has_long_names_below = true,
    .open_branches = open_heaviest_files,
    .locate = locate,
    .enter = enter,
};

const View LOCATIONS_VIEW = {
    .name = "locations",
    .tree = {.shape = TREE_LOCATIONS},
    .screen = &SCREEN,
    .applies = has_lines,
    .name_column = "Location",
};
