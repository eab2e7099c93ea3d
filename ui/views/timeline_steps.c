/* A build's timeline: its words, its spans and the figures for its chart. */
#include "ui/views/timeline.h"

#include "model/query/names.h"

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
    /* Some step always runs alone briefly at the end, which is not worth reporting. */
    if (timeline->alone <= timeline->wall / 50)
        return;
    const Function *step =
        &profile->functions.items[profile_interval_function(profile, timeline->loneliest)];
    Text name = profile_text(profile, step->name);
    Buffer source = {0};
    if (name_source_of_object(name, &source))
        name = buffer_text(&source);
    buffer_printf(out, "%s ran %s for %s.", (step->file ? text_base_name(name) : name).start,
                  timeline->is_serial ? "one job at a time" : "alone",
                  number_amount(exactly(timeline->alone), UNIT_SECONDS).text);
    buffer_free(&source);
}

static double window_start(const Summary *summary) {
    return seconds_between(summary->period.start, summary->window.start);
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

void timeline_measure_build(App *app, Chart *chart) {
    const Summary *summary = app_summary(app);
    timeline_activity(summary->profile, summary->window, chart->loads, (size_t)chart->width);
    if (summary->build == BUILD_PROCESSES) {
        /* A few jobs on a large machine would otherwise leave the chart nearly empty. */
        chart->top = fmin(fmax(timeline_peak(chart), 2), MAX(summary->profile->cores, 1));
        buffer_printf(&chart->scale, "%.0f core%s", chart->top, PLURAL(chart->top));
    } else {
        chart->top = (double)MAX(summary->overview.timeline.most_at_once, 1);
        buffer_printf(&chart->scale, "%.0f at once", chart->top);
    }
    for (int x = 0; x < chart->width; x++)
        chart->colours[x] =
            chart->top > 1 && chart->loads[x] < chart->top * 0.55 ? COLOUR_HOT : COLOUR_COOL;
    timeline_describe(summary, &chart->words);
}
