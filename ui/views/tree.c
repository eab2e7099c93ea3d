/* The call tree, from the outermost functions down or, inverted, from the innermost up. */
#include "ui/views/views.h"

enum { MOST_PRINTED_ARCS = 50000, MOST_PRINTED_BOUNDS = 100 };

static void show(App *app) {
    app_show_view(app, &TREE_VIEW);
}

static bool has_calls(const Summary *summary) {
    return summary->has_calls;
}

static void open_heaviest(Outline *outline) {
    if (!outline->options.filtered)
        outline_fill_screen(outline, UINT32_MAX);
    /* Where no row below the top is large, or has a known cost, one path is better than none. */
    bool is_bare = !outline->previewed.count && outline->rows.count < outline->options.screen_rows;
    if (outline->options.filtered || is_bare)
        outline_open_hot_path(outline, &outline->tree->root);
}

/* A graph of arcs has exponentially many paths. A tree of stacks is no larger than its input. */
static size_t printed_branches(const Settings *settings, const Summary *summary, bool for_people) {
    /* Upper bounds do not shrink from level to level, so no percent limit would end them. */
    if (for_people && !summary->has_call_totals && !settings->inverted)
        return MOST_PRINTED_BOUNDS;
    return summary->steps_only_choose_rows ? MOST_PRINTED_ARCS : SIZE_MAX;
}

const ViewRows CALL_TREE_ROWS = {
    .printed_from = 0.5,
    .printed_branches = printed_branches,
};

static const ViewScreen SCREEN = {
    .about = "Who calls whom, with the largest branches open. Right lists the small rows that (+N "
             "more) stands for.",
    .title = "Tree",
    .opener = {.keys = "2", .help = "call tree", .run = show},
    .hints = "+ * f",
    .draw = draw_main_table,
    .has_long_names_below = true,
    .open_branches = open_heaviest,
    .stays_when_regrouped = true,
};

const View TREE_VIEW = {
    .name = "tree",
    .inverted_name = "inverted",
    .tree = {.shape = TREE_TOP_DOWN},
    .rows = &CALL_TREE_ROWS,
    .screen = &SCREEN,
    .applies = has_calls,
    .shows_context = true,
};
