/* Choosing the range of time with keys and the mouse. */
#include "ui/views/timeline.h"

#include <math.h>

#define SHORTEST_RANGE 0.001

/* In seconds from the profile's start. */
typedef struct {
    double from, length;
} Span;

static Span current_span(const App *app) {
    const Summary *summary = app_summary(app);
    return (Span){seconds_between(summary->period.start, summary->window.start),
                  seconds_between(summary->window.start, summary->window.end)};
}

static void add_seconds(double seconds, int decimals, Buffer *out) {
    buffer_printf(out, "%.*f", decimals, seconds);
    while (decimals && (text_last(buffer_text(out)) == '0'))
        buffer_truncate(out, out->length - 1);
    if (text_last(buffer_text(out)) == '.')
        buffer_truncate(out, out->length - 1);
}

/* As many decimals as can be told apart on the screen. */
static int decimals_for(double length) {
    return (int)fmax(2 - floor(log10(fmax(length, SHORTEST_RANGE))), 0);
}

static Span rounded_outward(Span span) {
    double scale = pow(10, decimals_for(span.length));
    double from = floor(span.from * scale + 1e-6) / scale;
    return (Span){from, ceil((span.from + span.length) * scale - 1e-6) / scale - from};
}

/* It is moved to lie within the profile. */
static void keep_span(App *app, Span span) {
    const Summary *summary = app_summary(app);
    if (app_main_pane(app)->outline.tree->absence)
        return;
    double whole = seconds_between(summary->period.start, summary->period.end);
    int decimals = decimals_for(span.length);
    span.length = fmax(span.length, SHORTEST_RANGE);
    span.from = fmax(fmin(span.from, whole - span.length), 0);
    Query query = app->settings.query;
    Error error = {0};
    if (span.length >= whole * 0.99) {
        query_drop_time(&query);
    } else {
        if (span.from + span.length >= whole - 1e-9)
            span = rounded_outward(span);
        Buffer range = {0};
        add_seconds(span.from, decimals, &range);
        buffer_add_byte(&range, ',');
        add_seconds(span.from + span.length, decimals, &range);
        query_keep_time(&query, app_keep(app, buffer_text(&range)), &error);
        buffer_free(&range);
    }
    if (error_is_set(&error))
        app_say(app, "%s", error.message);
    else if (!query_equal(&query, &app->settings.query))
        app_requery(app, query);
}

/* The moment stays where it is on the screen. */
static void zoom_about(App *app, double moment, double factor) {
    Span span = current_span(app);
    keep_span(app, (Span){moment - (moment - span.from) * factor, span.length * factor});
}

/* The part of the cursor's row that is in the range, or else the range. */
static Span row_span(App *app) {
    const Node *node = pane_node(app_main_pane(app));
    Span span = current_span(app);
    if (!node || node->change)
        return span;
    double start = node_named_figure(node, FIGURE_START).figure.value;
    double end =
        fmin(start + node_named_figure(node, FIGURE_WALL).figure.value, span.from + span.length);
    return (Span){fmax(start, span.from), fmax(end - fmax(start, span.from), 0)};
}

static void zoom_in(App *app) {
    Span span = current_span(app);
    Span row = row_span(app);
    double from = row.from + row.length / 2 - span.length / 4;
    keep_span(app,
              (Span){fmin(fmax(from, span.from), span.from + span.length / 2), span.length / 2});
}

static void zoom_out(App *app) {
    Span span = current_span(app);
    zoom_about(app, span.from + span.length / 2, 2);
}

static void pan(App *app, double by) {
    Span span = current_span(app);
    if (query_time(&app->settings.query))
        keep_span(app, (Span){span.from + by * span.length, span.length});
    else
        app_say(app, "All of the time is in view; z zooms in.");
}

static void pan_left(App *app) {
    pan(app, -0.25);
}

static void pan_right(App *app) {
    pan(app, 0.25);
}

static void zoom_to_row(App *app) {
    const Node *node = pane_node(app_main_pane(app));
    if (node && node->change)
        app_say(app, "Its times differ between the runs; z zooms in on both.");
    else if (node)
        keep_span(app, rounded_outward((Span){node_named_figure(node, FIGURE_START).figure.value,
                                              node_named_figure(node, FIGURE_WALL).figure.value}));
}

/* `x` counts from the left edge of the screen. */
static double moment_at(App *app, double x) {
    Rect chart = app_main_pane(app)->chart;
    Span span = current_span(app);
    return span.from + span.length * fmin(fmax((x - chart.x) / MAX(chart.width, 1), 0), 1);
}

static void end_drag(App *app, int x) {
    int start = app->drag_start.x;
    app->drag_start = (Gesture){0};
    Span span = current_span(app);
    double from = moment_at(app, MIN(x, start));
    if (x != start)
        keep_span(app, (Span){from, moment_at(app, MAX(x, start) + 1) - from});
    else if (query_time(&app->settings.query))
        keep_span(app, (Span){moment_at(app, x + 0.5) - span.length / 2, span.length});
    else
        app_say(app, "Drag across the chart to choose a range, or turn the wheel to zoom.");
}

bool timeline_use_mouse(App *app, Gesture gesture) {
    if (gesture.key == MOUSE_RELEASE)
        end_drag(app, gesture.x);
    else if (!rect_contains(app_main_pane(app)->chart, gesture.x, gesture.y))
        return false;
    else if (gesture.key == MOUSE_CLICK)
        app->drag_start = gesture;
    else
        zoom_about(app, moment_at(app, gesture.x + 0.5),
                   gesture.key == MOUSE_WHEEL_UP ? 0.75 : 4.0 / 3);
    return true;
}

static const Action KEYS[] = {
    {.keys = "z",
     .help = "zoom in on the row; every view keeps the range",
     .run = zoom_in,
     .hint = "zoom"},
    {.keys = "Z", .help = "zoom out", .run = zoom_out},
    {.keys = "<", .help = "an earlier range", .run = pan_left},
    {.keys = ">", .help = "a later range", .run = pan_right},
    {.keys = "Enter",
     .help = "keep the time in which the row ran",
     .run = zoom_to_row,
     .hint = "its time"},
};

const ActionSection TIMELINE_KEYS = {"Timeline", KEYS, COUNT_OF(KEYS)};
