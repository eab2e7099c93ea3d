/* When each step of the last build ran, under a chart of how many ran at once. */
#include "ui/views/views.h"

#include <math.h>

enum { CHART_HEIGHT = 3 };

static bool choose_metric(Settings *settings, const Study *study, Error *error) {
    if (!settings->query.metric)
        settings->query.metric = study_metric_of_kind(study, BUILD_STEPS);
    return settings->query.metric || error_set(error, "a timeline needs a .ninja_log");
}

static void offer_columns(ColumnOffers *offers, const Tree *tree, const Notation *notation,
                          ColumnUse use) {
    (void)tree, (void)notation;
    columns_offer(offers, 0, table_column(COLUMN_AMOUNT, SORT_SELF, "Wall", AMOUNT_WIDTH));
    columns_offer(offers, 1, table_column(COLUMN_AMOUNT, SORT_TOTAL, "Took", AMOUNT_WIDTH));
    columns_offer(offers, 2,
                  use == FOR_REPORT ? named_column("start", "Start")
                                    : table_column(COLUMN_DRAWN, SORT_NONE, "", BAR_WIDTH));
}

/* How parallel the last build was, and what held it up. */
static void describe_parallelism(const Summary *summary, Buffer *out) {
    const Timeline *timeline = &summary->overview.timeline;
    const Profile *profile = summary->profile;
    if (timeline->wall > 0)
        buffer_printf(out, "%.1f steps at once on average. ", timeline->summed / timeline->wall);
    if (timeline->alone <= 0)
        return;
    const Function *step =
        &profile->functions.items[profile->timeline.items[timeline->loneliest].function];
    buffer_printf(out, "%s ran alone for %s.",
                  text_base_name(profile_text(profile, step->name)).start,
                  number_amount(exactly(timeline->alone), UNIT_SECONDS).text);
}

static void draw_span(Pen pen, DrawnCell cell) {
    double start = node_named_figure(cell.node, "start").figure.percent;
    double end = (start + cell.node->costs.total.percent) / 100 * cell.width;
    int origin = pen.x;
    pen.x += MIN((int)lround(start / 100 * cell.width), cell.width - 1);
    pen_fill_to(&pen, MAX(origin + (int)lround(end), pen.x + 1), pen.canvas->glyphs->span, ACCENT);
}

static void draw_chart(App *app, Canvas *canvas, Rect area) {
    const Summary *summary = app_summary(app);
    double *slices = NEW(double, (size_t)area.width);
    timeline_parallelism(summary->profile, slices, (size_t)area.width);
    double peak = (double)MAX(summary->overview.timeline.most_at_once, 1);
    for (int row = 0; row < area.height; row++) {
        Pen pen = canvas_pen(canvas, area, area.height - 1 - row);
        for (int x = 0; x < area.width; x++) {
            long eighths = lround(slices[x] / peak * area.height * 8) - 8L * row;
            bool collapsed = peak > 1 && slices[x] < peak * 0.55;
            pen_string(&pen, canvas->glyphs->rising[MAX(0, MIN(eighths, 8))],
                       STYLE(collapsed ? COLOUR_HOT : COLOUR_COOL, 0));
        }
    }
    free(slices);
}

/* Above a table that has been drawn, and in line with its spans. */
static void draw_parallelism(App *app, Canvas *canvas, Rect area) {
    const Columns *columns = &app_main_pane(app)->columns;
    const Timeline *timeline = &app_summary(app)->overview.timeline;
    Rect chart = {area.x + 1, area.y, 0, area.height};
    for (size_t i = 0; i < columns->count && !chart.width; i++) {
        if (columns->items[i].kind == COLUMN_DRAWN)
            chart.width = columns->items[i].width;
        else
            chart.x += columns->items[i].width + 1;
    }
    draw_chart(app, canvas, chart);
    Pen pen = canvas_pen(canvas, (Rect){area.x, area.y, chart.x - 1, area.height}, 0);
    Buffer text = {0};
    buffer_printf(&text, "%zu at once", timeline->most_at_once);
    pen_write_at_end(&pen, buffer_text(&text), MUTED);
    buffer_clear(&text);
    describe_parallelism(app_summary(app), &text);
    int left = chart.x + chart.width + 2;
    if (area.width - left > 10)
        draw_wrapped(canvas, (Rect){left, area.y, area.width - left - 1, area.height}, 0,
                     buffer_text(&text), PLAIN);
    buffer_free(&text);
}

static void draw(App *app, Canvas *canvas, Rect area) {
    bool has_chart = !app_summary(app)->base_runs && canvas->height >= HEIGHT_FOR_EXTRAS;
    Rect chart = rect_take_top(&area, has_chart ? CHART_HEIGHT : 0);
    draw_main_table(app, canvas, area);
    if (has_chart)
        draw_parallelism(app, canvas, chart);
}

/* The spans take what the names leave. A comparison has none. */
static int room_for_names(const Summary *summary, int width) {
    return summary->base_runs ? 0 : width * 2 / 5;
}

static const ViewRows ROWS = {
    .offer_columns = offer_columns,
    .self = {"wall", "Wall+/-"},
    .total = {"took", "Took+/-"},
    .preface = describe_parallelism,
};

static const ViewScreen SCREEN = {
    .draw = draw,
    .draw_cell = draw_span,
    .room_for_names = room_for_names,
};

const View TIMELINE_VIEW = {
    .name = "timeline",
    .tree = {.shape = TREE_TIMELINE},
    .rows = &ROWS,
    .screen = &SCREEN,
    .prepare = choose_metric,
    .tab_of = &BUILD_VIEW,
    .leads_with_amounts = true,
};
