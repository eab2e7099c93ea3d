/* One function's source, with the cost of each line and the functions that it calls. */
#include "ui/views/views.h"

#include "ui/content/source_listing.h"

#include <math.h>

enum { FIGURES_WIDTH = 26, SAVINGS_WIDTH = 17 };

static Tree *open_tree(const Settings *settings, Study *study) {
    TreeRequest request = settings_tree(settings);
    const Label *function = settings->query.group == GROUP_INCLUDE
                                ? study_find_row(study, GROUP_INCLUDE, request.subject)
                                : study_find_source(study, request.subject);
    request.subject.key = function ? function->key : 0;
    return listing_create(study, study_tree(study, request), function, settings->sources);
}

static int room_for_code(const Summary *summary, int width) {
    return width - (summary->profile->includes.includes.count ? SAVINGS_WIDTH : FIGURES_WIDTH);
}

static double heat(const Node *line) {
    return line->depth == 1 && (line->change || figure_known(costs_weight(&line->costs)))
               ? node_significance(line, false)
               : -INFINITY;
}

static bool is_hotter(const NodeList *rows, size_t a, size_t b) {
    double difference = heat(rows->items[a]) - heat(rows->items[b]);
    return difference > 0 || (!(difference < 0) && a < b);
}

/* Goes to the hottest line, or to the one that ranks next after the cursor's. */
static bool go_to_hot_line(Pane *pane, bool after_cursor, bool backward) {
    const NodeList *rows = &pane->outline.rows;
    size_t best = SIZE_MAX;
    for (size_t row = 0; row < rows->count; row++) {
        bool eligible = !after_cursor ||
                        (row != pane->cursor && is_hotter(rows, pane->cursor, row) != backward);
        if (eligible && isfinite(heat(rows->items[row])) &&
            (best == SIZE_MAX || is_hotter(rows, row, best) != backward))
            best = row;
    }
    if (best != SIZE_MAX)
        pane->cursor = best;
    return best != SIZE_MAX;
}

static void go_to_hottest_line(App *app) {
    go_to_hot_line(app_main_pane(app), false, false);
}

static void go_to_next_hot_line(App *app) {
    if (!go_to_hot_line(app_main_pane(app), true, false))
        go_to_hottest_line(app);
}

static void go_to_previous_hot_line(App *app) {
    go_to_hot_line(app_main_pane(app), true, true);
}

static void follow_call(App *app) {
    Pane *pane = app_main_pane(app);
    Node *node = pane_node(pane);
    if (node && node->depth > 1) {
        app_annotate(app, node->label);
        return;
    }
    Nodes callees = node ? tree_children(pane->outline.tree, node, UNSORTED) : (Nodes){0};
    if (callees.count)
        app_annotate(app, callees.items[0]->label);
    else
        app_say(app, "The profile has no call from this line.");
}

static void leave_source(App *app) {
    if (app->settings.filter)
        action_widen(app);
    else if (app->visits.count)
        app_go_back(app);
    else
        app_show_view(app, app->settings.views->home);
}

static bool lists_code(const App *app) {
    return !lists_includes(app);
}

static const Action KEYS[] = {
    {.keys = "Enter",
     .help = "go to the function that the line calls",
     .run = follow_call,
     .hint = "callee",
     .hint_helps = lists_code},
    {.keys = "H", .help = "the hottest line", .run = go_to_hottest_line},
    {.keys = "Tab",
     .help = "the next hottest line",
     .run = go_to_next_hot_line,
     .hint = "next hot"},
    {.keys = "Shift-Tab", .help = "the previous one", .run = go_to_previous_hot_line},
    {.keys = "t",
     .help = TRY_OR_ZOOM_HELP,
     .run = try_or_zoom,
     .needs_row = true,
     .hint = "try it",
     .hint_helps = lists_includes},
    {.keys = "Esc", .help = "leave the source", .run = leave_source},
};

static const ViewRows ROWS = {.open_tree = open_tree};

static const ViewScreen SCREEN = {
    .title = "Source",
    .keys = {"Source", KEYS, COUNT_OF(KEYS)},
    .hints = "v",
    .draw = draw_main_table,
    .room_for_names = room_for_code,
    .place_cursor = go_to_hottest_line,
};

const View SOURCE_VIEW = {
    .tree = {.shape = TREE_LINES},
    .rows = &ROWS,
    .screen = &SCREEN,
    .name_column = "Line",
    .shows_context = true,
    .is_listing = true,
};
