/* The timeline of samples: how busy each process and thread was, and in what. */
#include "ui/views/timeline.h"

#include "model/trees/activity_tree.h"

#include <math.h>

enum { STRIP_WIDTH = 28, LEAST_FOR_NAMES = 36, ROWS_AT_FIRST = 24, WORTH_OPENING_PERCENT = 10 };

static bool has_samples_in_time(const Summary *summary) {
    return summary->has_times && !summary->profile->timeline.count;
}

static void show(App *app) {
    Settings settings = app->settings;
    Error error = {0};
    settings_choose_view(&settings, TIMELINE_VIEW.name);
    if (TIMELINE_VIEW.prepare(&settings, app->study, &error))
        app_transition(app, settings);
    else
        app_say(app, "This profile does not say when its samples were taken.");
}

static void offer_columns(ColumnOffers *offers, const Tree *tree, const Notation *notation,
                          ColumnUse use) {
    (void)tree;
    if (use != FOR_REPORT) {
        columns_offer(offers, 0,
                      notation->absolute
                          ? table_column(COLUMN_AMOUNT, SORT_SELF, "Cost", BRIEF_AMOUNT_WIDTH)
                          : table_column(COLUMN_PERCENT, SORT_SELF, "Cost", PERCENT_WIDTH));
        columns_offer(offers, 1, table_column(COLUMN_DRAWN, SORT_NONE, "", STRIP_WIDTH));
        return;
    }
    columns_offer_cost(offers, SORT_SELF, true, notation, use);
    strcpy(offers->columns.items[0].title, "Cost");
    columns_offer(offers, 1, named_column(FIGURE_START, SORT_START, "Start", AMOUNT_WIDTH));
    columns_offer(offers, 1, named_column(FIGURE_WALL, SORT_NONE, "Wall", AMOUNT_WIDTH));
}

/* The heaviest rows, for as long as what they hold leaves room for the others. */
static void open_heavy_rows(Outline *outline) {
    Tree *tree = outline->tree;
    Nodes top = tree_children(tree, &tree->root, (Order){SORT_SELF, false});
    double whole = 0;
    NodeList waiting = {0};
    for (size_t i = 0; i < top.count; i++) {
        whole += fabs(node_significance(top.items[i], true));
        ARRAY_PUSH(waiting, top.items[i]);
    }
    for (size_t i = 0, opened = 0; i < waiting.count && opened < ROWS_AT_FIRST; i++) {
        Node *node = waiting.items[i];
        if (100 * fabs(node_significance(node, true)) < WORTH_OPENING_PERCENT * whole)
            continue;
        Nodes below = tree_children(tree, node, (Order){SORT_SELF, false});
        outline_open(outline, node);
        opened += below.count;
        for (size_t k = 0; k < below.count; k++)
            ARRAY_PUSH(waiting, below.items[k]);
    }
    ARRAY_FREE(waiting);
}

/* An activity has the same colour in all threads. Its rows serve as the legend. */
static Colour colour_of(const Track *track) {
    static const Colour COLOURS[] = {COLOUR_ACCENT, COLOUR_WARM,   COLOUR_COOL,
                                     COLOUR_HOT,    COLOUR_VIOLET, COLOUR_DEFAULT};
    return track->row == NO_ID ? COLOUR_MUTED : COLOURS[track->rank % COUNT_OF(COLOURS)];
}

/* Each column takes the colour that has most of it. */
static void measure(const Activity *activity, size_t first_track, size_t track_count,
                    Chart *chart) {
    size_t width = (size_t)chart->width;
    double *by_colour = NEW(double, TEXT_COLOURS *width);
    for (size_t id = first_track; id < first_track + track_count; id++) {
        const Track *track = &activity->tracks.items[id];
        activity_add_load(activity, track, by_colour + width * colour_of(track), width);
    }
    for (size_t colour = 0; colour < TEXT_COLOURS; colour++) {
        for (size_t x = 0; x < width; x++) {
            chart->loads[x] += by_colour[width * colour + x];
            if (by_colour[width * colour + x] > by_colour[width * chart->colours[x] + x])
                chart->colours[x] = (Colour)colour;
        }
    }
    chart->top = timeline_peak(chart);
    free(by_colour);
}

/* A full strip stops short of its cell, so that neighbouring rows stay apart. */
static void draw_strip(Pen pen, DrawnCell cell) {
    enum { FULL_EIGHTHS = 7 };
    const ActivityRow *row = activity_row_of(cell.node);
    Chart strip = chart_create(cell.width);
    measure(row->activity, row->first_track, row->track_count, &strip);
    for (int x = 0; x < strip.width; x++) {
        double part = fmin(strip.loads[x] / (row->lane_count > 1 ? strip.top : 1), 1);
        /* Without the 0.1, a strip that is exactly half full would flicker between two heights. */
        long eighths = lround(part * FULL_EIGHTHS + 0.1);
        pen_string(&pen, pen.canvas->glyphs->rising[MAX(eighths, part > 0)],
                   STYLE(strip.colours[x], 0));
    }
    chart_free(&strip);
}

static void measure_chart(App *app, Chart *chart) {
    Tree *tree = app_main_pane(app)->outline.tree;
    Nodes rows = tree_children(tree, &tree->root, UNSORTED);
    if (!rows.count)
        return;
    const Activity *activity = activity_row_of(rows.items[0])->activity;
    measure(activity, 0, activity->tracks.count, chart);
    if (strcmp(app_summary(app)->unit, UNIT_SECONDS) == 0)
        buffer_printf(&chart->scale, "%.0f busy", chart->top);
    buffer_add_string(&chart->words, "Drag across the chart, or press Enter on a row, to keep that "
                                     "time in every view.");
    chart->words_style = MUTED;
}

static void draw(App *app, Canvas *canvas, Rect area) {
    timeline_draw_with_chart(app, canvas, area, measure_chart);
}

static int room_for_names(const Summary *summary, int width) {
    return summary->base_runs ? 0 : MAX(LEAST_FOR_NAMES, width * 2 / 5);
}

static void describe_aside(Pane *pane, Node *node, int width, const Glyphs *glyphs, Buffer *out) {
    if (!node->expandable)
        return;
    buffer_add(out, text_base_name(text_of(node->label->file)));
    const Label *chief = activity_row_chief(activity_row_of(node));
    const char *separator = out->length ? glyphs->separator : "";
    int room = width - (int)out->length - (out->length ? 3 : 0);
    if (!chief || outline_is_open(&pane->outline, node) || room < LEAST_NAME_WIDTH / 2)
        return;
    Buffer name = {0};
    fit_label(chief, room, glyphs, &name);
    buffer_printf(out, "%s%s", separator, buffer_string(&name));
    buffer_free(&name);
}

static Node *locate(Study *study, Tree *tree, const Label *label) {
    return group_is_by_task(label->group) ? study_locate(study, tree, label) : NULL;
}

static void keep_task(App *app) {
    const Node *node = pane_node(app_main_pane(app));
    while (node && node->depth && !group_is_by_task(node->label->group))
        node = node->parent;
    if (node && node->depth)
        app_zoom(app, node->label);
}

static const Action KEYS[] = {
    {.keys = "t",
     .help = "keep the row's process or thread, or stop that",
     .run = keep_task,
     .needs_row = true},
};

static const ViewRows ROWS = {
    .offer_columns = offer_columns,
    .self = {"cost", "Cost+/-"},
    .total = {"cost", "Cost+/-"},
    .open_for_people = open_heavy_rows,
};

static const ViewScreen SCREEN = {
    .about = "How busy each process and thread was over time, and in which function.",
    .title = "Timeline",
    .opener = {.keys = "6", .help = "timeline: when each process and thread ran", .run = show},
    .keys = {"Timeline", KEYS, COUNT_OF(KEYS)},
    .more_keys = &TIMELINE_KEYS,
    .hints = "+",
    .draw = draw,
    .draw_cell = draw_strip,
    .describe_aside = describe_aside,
    .room_for_names = room_for_names,
    .open_branches = open_heavy_rows,
    .locate = locate,
    .mouse = timeline_use_mouse,
    .stays_when_regrouped = true,
};

/* --view timeline names TIMELINE_VIEW, which switches to this view for profiles of samples. */
const View ACTIVITY_VIEW = {
    .tree = {.shape = TREE_ACTIVITY},
    .rows = &ROWS,
    .screen = &SCREEN,
    .name_column = "Process, thread or function",
    .applies = has_samples_in_time,
    .stands_for = &TIMELINE_VIEW,
};
