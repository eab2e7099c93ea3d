/* The chart above a timeline, and its axis. */
#include "ui/views/timeline.h"

#include <math.h>

enum { CHART_HEIGHT = 3, TALL_CHART_HEIGHT = 5, TALL_FROM = 40 };

Chart chart_create(int width) {
    return (Chart){width, NEW(double, (size_t)width), NEW(Colour, (size_t)width), .top = 1};
}

void chart_free(Chart *chart) {
    free(chart->loads);
    free(chart->colours);
    buffer_free(&chart->scale);
    buffer_free(&chart->words);
}

double timeline_peak(const Chart *chart) {
    double peak = 1;
    for (int x = 0; x < chart->width; x++)
        peak = fmax(peak, ceil(chart->loads[x] - 0.1));
    return peak;
}

static void draw_loads(const Chart *chart, Canvas *canvas, Rect area) {
    for (int row = 0; row < area.height; row++) {
        Pen pen = canvas_pen(canvas, area, area.height - 1 - row);
        for (int x = 0; x < area.width; x++) {
            long eighths =
                lround(fmin(chart->loads[x] / chart->top, 1) * area.height * 8) - 8L * row;
            pen_string(&pen, canvas->glyphs->rising[MAX(0, MIN(eighths, 8))],
                       STYLE(chart->colours[x], 0));
        }
    }
}

static void draw_axis(const Summary *summary, Pen pen) {
    double start = seconds_between(summary->period.start, summary->window.start);
    double length = seconds_between(summary->window.start, summary->window.end);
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

static void draw_chart(App *app, Canvas *canvas, Rect area, const Chart *chart) {
    const Pane *pane = app_main_pane(app);
    Rect inner = pane->chart;
    draw_loads(chart, canvas, inner);
    draw_axis(
        app_summary(app),
        canvas_pen(canvas, (Rect){inner.x, pane->titles.y, inner.width, pane->titles.height}, 0));
    if (app->drag_start.key) {
        Pen mark = canvas_pen(canvas, (Rect){app->drag_start.x, inner.y, 1, 1}, 0);
        pen_string(&mark, canvas->glyphs->open, STRONG);
    }
    Pen pen = canvas_pen(canvas, (Rect){area.x, area.y, inner.x - 1, area.height}, 0);
    pen_write_at_end(&pen, buffer_text(&chart->scale), MUTED);
    int left = inner.x + inner.width + 2;
    if (area.width - left > 10)
        draw_wrapped(canvas, (Rect){left, area.y, area.width - left - 1, area.height}, 0,
                     buffer_text(&chart->words), chart->words_style);
}

void timeline_draw_with_chart(App *app, Canvas *canvas, Rect area,
                              void (*measure)(App *app, Chart *chart)) {
    bool has_chart = canvas->height >= HEIGHT_FOR_EXTRAS && !app_summary(app)->base_runs;
    int height = canvas->height >= TALL_FROM ? TALL_CHART_HEIGHT : CHART_HEIGHT;
    Rect top = rect_take_top(&area, has_chart ? height : 0);
    draw_main_table(app, canvas, area);
    Pane *pane = app_main_pane(app);
    pane->chart = top.height ? above_spans(&pane->columns, top) : (Rect){0};
    if (!pane->chart.width)
        return;
    Chart chart = chart_create(pane->chart.width);
    measure(app, &chart);
    draw_chart(app, canvas, top, &chart);
    chart_free(&chart);
}
