/* The chart of busy cores, its axis, and the rows' spans below it. */
#include "ui/views/timeline.h"

#include <math.h>

static void describe_activity(const Summary *summary, Buffer *out) {
    const Timeline *timeline = &summary->overview.timeline;
    double average = timeline->busy / timeline->wall;
    uint32_t cores = summary->profile->cores;
    if (summary->build == BUILD_PROCESSES)
        buffer_printf(out, "%.1f of %u core%s busy. ", average, cores, PLURAL(cores));
    else
        buffer_printf(out, "%.1f steps at once on average. ", average);
}

void timeline_describe(const Summary *summary, Buffer *out) {
    const Timeline *timeline = &summary->overview.timeline;
    const Profile *profile = summary->profile;
    if (timeline->wall > 0)
        describe_activity(summary, out);
    /* Every build has a moment in which one step is the last. */
    if (timeline->alone <= timeline->wall / 50)
        return;
    const Function *step =
        &profile->functions.items[profile_interval_function(profile, timeline->loneliest)];
    Text name = profile_text(profile, step->name);
    buffer_printf(out, "%s ran %s for %s.", (step->file ? text_base_name(name) : name).start,
                  timeline->is_serial ? "one job at a time" : "alone",
                  number_amount(exactly(timeline->alone), UNIT_SECONDS).text);
}

static double window_start(const Summary *summary) {
    return seconds_between(summary->period.start, summary->overview.timeline.window.start);
}

/* A step that ran alone for much of its time has the colour of the chart's troughs. */
void timeline_draw_span(Pen pen, DrawnCell cell) {
    const Timeline *timeline = &cell.summary->overview.timeline;
    double scale = timeline->wall > 0 ? cell.width / timeline->wall : 0;
    double start = node_named_figure(cell.node, FIGURE_START).figure.value;
    double from = fmin(fmax(start - window_start(cell.summary), 0) * scale, cell.width);
    double length = cell.node->costs.total.value;
    double alone = node_named_figure(cell.node, FIGURE_ALONE).figure.value;
    bool holds_up = timeline->most_at_once > 1 && alone * scale >= 1 && alone >= length / 4;
    int origin = pen.x;
    pen.x += MIN((int)lround(from), cell.width - 1);
    pen_fill_to(&pen, MAX(origin + (int)lround(from + fmin(length * scale, cell.width)), pen.x + 1),
                pen.canvas->glyphs->span, holds_up ? STYLE(COLOUR_HOT, 0) : ACCENT);
}

/* A few jobs on a large machine would otherwise leave the chart nearly empty. */
static double top_of_scale(const Summary *summary, const double *slices, int count) {
    if (summary->build != BUILD_PROCESSES)
        return (double)MAX(summary->overview.timeline.most_at_once, 1);
    double peak = 2;
    for (int x = 0; x < count; x++)
        peak = fmax(peak, ceil(slices[x] - 0.1));
    return fmin(peak, MAX(summary->profile->cores, 1));
}

/* Returns the top of its scale. */
static double draw_activity(const Summary *summary, Canvas *canvas, Rect area) {
    double *slices = NEW(double, (size_t)area.width);
    timeline_activity(summary->profile, summary->overview.timeline.window, slices,
                      (size_t)area.width);
    double top = top_of_scale(summary, slices, area.width);
    for (int row = 0; row < area.height; row++) {
        Pen pen = canvas_pen(canvas, area, area.height - 1 - row);
        for (int x = 0; x < area.width; x++) {
            long eighths = lround(fmin(slices[x] / top, 1) * area.height * 8) - 8L * row;
            bool collapsed = top > 1 && slices[x] < top * 0.55;
            pen_string(&pen, canvas->glyphs->rising[MAX(0, MIN(eighths, 8))],
                       STYLE(collapsed ? COLOUR_HOT : COLOUR_COOL, 0));
        }
    }
    free(slices);
    return top;
}

static void draw_axis(const Summary *summary, Pen pen) {
    double start = window_start(summary);
    double length = summary->overview.timeline.wall;
    int decimals = length > 0 ? (int)fmin(fmax(2 - floor(log10(length)), 0), 6) : 0;
    Buffer end = {0};
    buffer_printf(&end, "%.*f s", decimals, start + length);
    if (2 * (int)end.length < pen_room(&pen)) {
        pen_printf(&pen, MUTED, "%.*f", start > 0 ? decimals : 0, start);
        pen_write_at_end(&pen, buffer_text(&end), MUTED);
    }
    buffer_free(&end);
}

static Rect above_spans(const Columns *columns, Rect area) {
    Rect chart = {area.x + 1, area.y, 0, area.height};
    for (size_t i = 0; i < columns->count && !chart.width; i++) {
        if (columns->items[i].kind == COLUMN_DRAWN)
            chart.width = columns->items[i].width;
        else
            chart.x += columns->items[i].width + 1;
    }
    return chart;
}

void timeline_draw_chart(App *app, Canvas *canvas, Rect area) {
    const Summary *summary = app_summary(app);
    Pane *pane = app_main_pane(app);
    Rect chart = pane->chart = above_spans(&pane->columns, area);
    if (!chart.width)
        return;
    double top = draw_activity(summary, canvas, chart);
    Pen axis =
        canvas_pen(canvas, (Rect){chart.x, pane->titles.y, chart.width, pane->titles.height}, 0);
    draw_axis(summary, axis);
    if (app->drag_start.key) {
        Pen mark = canvas_pen(canvas, (Rect){app->drag_start.x, chart.y, 1, 1}, 0);
        pen_string(&mark, canvas->glyphs->open, STRONG);
    }
    Pen pen = canvas_pen(canvas, (Rect){area.x, area.y, chart.x - 1, area.height}, 0);
    Buffer text = {0};
    if (summary->build == BUILD_PROCESSES)
        buffer_printf(&text, "%.0f core%s", top, PLURAL(top));
    else
        buffer_printf(&text, "%.0f at once", top);
    pen_write_at_end(&pen, buffer_text(&text), MUTED);
    buffer_clear(&text);
    timeline_describe(summary, &text);
    int left = chart.x + chart.width + 2;
    if (area.width - left > 10)
        draw_wrapped(canvas, (Rect){left, area.y, area.width - left - 1, area.height}, 0,
                     buffer_text(&text), PLAIN);
    buffer_free(&text);
}
