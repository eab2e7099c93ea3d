/* The call tree, from the outermost functions down or, inverted, from the innermost up. */
#include "ui/views/views.h"

enum { MOST_PRINTED_ARCS = 50000 };

static void show(App *app) {
    app_show_view(app, &TREE_VIEW);
}

static void open_hot_path(Outline *outline) {
    outline_open_hot_path(outline, &outline->tree->root);
}

/* A graph of arcs has exponentially many paths. A tree of stacks is no larger than its input. */
static size_t printed_branches(const Settings *settings, const Summary *summary, bool for_people) {
    (void)settings, (void)for_people;
    return summary->steps_only_choose_rows ? MOST_PRINTED_ARCS : SIZE_MAX;
}

const ViewRows CALL_TREE_ROWS = {
    .printed_from = 0.5,
    .printed_branches = printed_branches,
};

static const ViewScreen SCREEN = {
    .title = "Tree",
    .opener = {.keys = "2", .help = "call tree", .run = show},
    .hints = "+ * f",
    .draw = draw_main_table,
    .open_branches = open_hot_path,
    .stays_when_regrouped = true,
};

const View TREE_VIEW = {
    .name = "tree",
    .inverted_name = "inverted",
    .tree = {.shape = TREE_TOP_DOWN},
    .rows = &CALL_TREE_ROWS,
    .screen = &SCREEN,
    .shows_context = true,
};
