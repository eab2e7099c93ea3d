/* When each step of a build ran, under a chart of how much ran at once. */
#include "ui/views/timeline.h"

#include "ui/content/process_words.h"

enum { SPAN_WIDTH = 20, LEAST_FOR_NAMES = 34 };

static bool opens_first(const Settings *settings, const Study *study) {
    return study_build_kind(study, settings->query.metric) == BUILD_PROCESSES &&
           settings->query.group == GROUP_FUNCTION && settings->list == LIST_ROWS;
}

/* Where there are no steps, the timeline is that of the samples. */
static bool choose_timeline(Settings *settings, const Study *study, Error *error) {
    const char *of_steps = study_timeline_metric(study);
    if (!settings->query.metric && study_build_kind(study, NULL) != BUILD_PROCESSES)
        settings->query.metric = of_steps;
    if (of_steps)
        return true;
    settings->view = &ACTIVITY_VIEW;
    settings->tab = NULL;
    return settings->query.metric || study_has_times(study, NULL) ||
           error_set(error, "a timeline needs a recording, a .ninja_log, or samples with times");
}

/* A lower bound anywhere makes its ancestors' totals lower bounds, so the top level is enough. */
static bool has_lower_bounds(const Tree *tree) {
    for (size_t i = 0; i < tree->root.child_count; i++)
        if (node_named_figure(tree->root.children[i], FIGURE_TOTAL_CPU).figure.certainty ==
            AT_LEAST)
            return true;
    return false;
}

static void offer_columns(ColumnOffers *offers, const Tree *tree, const Notation *notation,
                          ColumnUse use) {
    bool is_recording = notation->build == BUILD_PROCESSES;
    int width = BRIEF_AMOUNT_WIDTH + (has_lower_bounds(tree) ? (int)strlen(">=") : 0);
    TableColumn share = table_column(COLUMN_AMOUNT, SORT_SELF, "Share", BRIEF_AMOUNT_WIDTH);
    if (!is_recording)
        columns_offer(offers, 0, share);
    columns_offer(offers, !is_recording, table_column(COLUMN_AMOUNT, SORT_TOTAL, "Wall", width));
    if (is_recording) {
        columns_offer(offers, 2, named_column(FIGURE_TOTAL_CPU, SORT_NONE, "CPU", width));
        columns_offer_memory(offers, tree, 3);
        columns_offer(offers, 4, share);
    }
    columns_offer(offers, 1,
                  use == FOR_REPORT ? named_column(FIGURE_START, SORT_START, "Start", AMOUNT_WIDTH)
                                    : table_column(COLUMN_DRAWN, SORT_NONE, "", SPAN_WIDTH));
}

/* Whether the row has steps below it, and not only its own parts. */
static bool holds_steps(Nodes children) {
    for (size_t i = 0; i < children.count; i++)
        if (!(children.items[i]->label->flags & FUNCTION_PART))
            return true;
    return false;
}

/* NULL if no child has most of the node's share of the wall time. */
static Node *dominant_child(Tree *tree, Node *node) {
    Nodes rows = tree_children(tree, node, UNSORTED);
    double whole = 0;
    Node *largest = NULL;
    for (size_t i = 0; i < rows.count; i++) {
        double share = node_figure(rows.items[i], SORT_SELF).value;
        whole += share;
        if (!largest || share > node_figure(largest, SORT_SELF).value)
            largest = rows.items[i];
    }
    return largest && 3 * node_figure(largest, SORT_SELF).value >= 2 * whole ? largest : NULL;
}

/* Any other step's children would push rows that matter out of sight. */
static void open_dominant_steps(Outline *outline) {
    Tree *tree = outline->tree;
    for (Node *node = &tree->root;
         (node = dominant_child(tree, node)) && holds_steps(tree_children(tree, node, UNSORTED));)
        outline_open(outline, node);
}

static void draw_command(App *app, Canvas *canvas, Rect area) {
    const Node *node = pane_node(app_main_pane(app));
    if (!node || !node->process)
        return;
    Buffer command = {0};
    describe_command(*node->process, &command);
    Pen pen = canvas_pen(canvas, (Rect){area.x + 1, area.y, area.width - 2, area.height}, 0);
    pen_string(&pen, "$ ", MUTED);
    pen_write_fitted(&pen, buffer_text(&command), MUTED);
    buffer_free(&command);
}

static void draw(App *app, Canvas *canvas, Rect area) {
    bool has_command =
        canvas->height >= HEIGHT_FOR_EXTRAS && app_summary(app)->build == BUILD_PROCESSES;
    draw_command(app, canvas, rect_take_bottom(&area, has_command));
    timeline_draw_with_chart(app, canvas, area, timeline_measure_build);
}

/* The bars of time take the room that the names leave. A comparison has no such bars. */
static int room_for_names(const Summary *summary, int width) {
    return summary->base_runs ? 0 : MAX(LEAST_FOR_NAMES, width / 3);
}

static const ViewRows ROWS = {
    .offer_columns = offer_columns,
    .self = {"share", "Share+/-"},
    .total = {"wall", "Wall+/-"},
    .open_for_people = open_dominant_steps,
    .preface = timeline_describe,
};

static const ViewScreen SCREEN = {
    .about = "When each step ran, under a chart of how busy the cores were.",
    .more_keys = &TIMELINE_KEYS,
    .draw = draw,
    .draw_cell = timeline_draw_span,
    .room_for_names = room_for_names,
    .open_branches = open_dominant_steps,
    .mouse = timeline_use_mouse,
};

const View TIMELINE_VIEW = {
    .name = "timeline",
    .tree = {.shape = TREE_TIMELINE},
    .rows = &ROWS,
    .screen = &SCREEN,
    .opens_first = opens_first,
    .prepare = choose_timeline,
    .tab_of = &BUILD_VIEW,
    .needs_times = true,
    .leads_with_amounts = true,
};
