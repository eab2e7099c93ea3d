/* Turns a finished table into a metric for each of its events. */
#include "parsers/formats/perf/conventions.h"
#include "parsers/formats/perf/report_chains.h"

/* One event's figures in a table. */
typedef struct {
    const ReportTable *table;
    size_t index;
    double percent_sum, rounding; /* of the self percentages */
    ColumnKind exact;             /* the column that holds costs, or COLUMN_SELF if none does */
    double whole;                 /* in the unit of the costs; 0 when unknown */
} TableEvent;

static double figure(const TableEvent *event, size_t row, ColumnKind kind) {
    return event->table->figures.items[row * table_events(event->table) + event->index].of[kind];
}

static double column_sum(const TableEvent *event, ColumnKind kind) {
    double sum = 0;
    for (size_t row = 0; row < event->table->rows.count; row++)
        sum += figure(event, row, kind);
    return sum;
}

static bool is_complete(const TableEvent *event) {
    return !(event->percent_sum + event->rounding < 100);
}

static TableEvent describe_event(const ReportTable *table, size_t index) {
    TableEvent event = {table, index, .exact = COLUMN_SELF};
    event.percent_sum = column_sum(&event, COLUMN_SELF);
    event.rounding = PERCENT_ROUNDING * (double)table->rows.count;
    bool has_percent = !isnan(event.percent_sum) || layout_has(&table->layout, COLUMN_CHILDREN);
    /* A group's event count is the sum over all its events, so it is not the total of any one. */
    bool grouped = table_events(table) > 1;
    event.whole = grouped ? 0 : (double)table->event_count;
    if (layout_has(&table->layout, COLUMN_PERIOD) &&
        (event.whole > 0 || !has_percent || (grouped && event.percent_sum > 0))) {
        event.exact = COLUMN_PERIOD;
        if (grouped)
            event.whole = column_sum(&event, COLUMN_PERIOD) *
                          (is_complete(&event) ? 1 : 100 / event.percent_sum);
    } else if (!has_percent) {
        event.exact = COLUMN_SAMPLES;
        event.whole = !grouped && table->samples_step == 1 ? (double)table->samples : 0;
    }
    return event;
}

static const char *unit_of(const TableEvent *event, Text name) {
    if (event->exact == COLUMN_SAMPLES)
        return "samples";
    if (event->exact == COLUMN_SELF && event->whole <= 0)
        return UNIT_PERCENT;
    const char *unit = perf_event_unit(name);
    /* A count below this cannot be nanoseconds: very old versions count samples, and --no-period
     * sums the frequency. */
    double shortest = (double)event->table->samples * PERF_SHORTEST_CLOCK_PERIOD;
    bool too_short = event->whole > 0 && event->whole < shortest;
    return too_short && strcmp(unit, UNIT_SECONDS) == 0 ? "events" : unit;
}

static MetricId add_metric(const TableEvent *event, Builder *builder) {
    const Profile *profile = builder_profile(builder);
    const ReportTable *table = event->table;
    Text printed = table->events.count ? profile_text(profile, table->events.items[event->index])
                                       : text_of("overhead");
    Buffer name = {0};
    buffer_add(&name, printed);
    if (profile_find_metric(profile, printed) != NO_ID) {
        buffer_printf(&name, " #%zu", profile->metrics.count + 1);
        builder_note(builder, "Several tables have the same event; each is a metric of its own.");
    }
    MetricId id =
        builder_metric(builder, buffer_text(&name), text_of(unit_of(event, printed)), SHAPE_FLAT);
    buffer_free(&name);
    return id;
}

/* `count` is in the steps that the metric stores. */
static int64_t stored_count(Builder *builder, MetricId metric, double count) {
    double per_unit = (double)builder_metric_at(builder, metric)->per_unit;
    return isnan(count) ? ABSENT : builder_amount(builder, metric, count / per_unit);
}

int64_t perf_share(Builder *builder, MetricId metric, double percent) {
    int64_t whole = builder_metric_at(builder, metric)->stated_total;
    return whole == ABSENT ? ABSENT : stored_count(builder, metric, (double)whole * percent / 100);
}

static void state_totals(const TableEvent *event, Builder *builder, MetricId id) {
    const ReportTable *table = event->table;
    Metric *metric = builder_metric_at(builder, id);
    if (event->whole > 0)
        metric->stated_total = stored_count(builder, id, event->whole);
    else if (event->exact == COLUMN_SELF)
        metric->stated_total = builder_amount(builder, id, 100);
    metric->amounts_estimated = event->exact == COLUMN_SELF && event->whole > 0;
    bool grouped = table_events(table) > 1;
    double counted = column_sum(event, COLUMN_SAMPLES);
    double stated = (double)table->samples;
    bool in_range = counted >= stated && counted < stated + (double)table->samples_step;
    if (is_complete(event) && counted < 0x1p62 && (grouped || in_range)) {
        metric->sample_count = (int64_t)counted;
    } else if (!grouped) {
        metric->sample_count = table->samples;
        metric->count_is_rounded = table->samples_step > 1;
    }
}

/* One sample counts under every line of a function that is on its stack. When rows are split by
 * time, perf counts it once for every frame. */
static bool totals_overlap(const ReportLayout *layout) {
    return layout_has(layout, COLUMN_CHILDREN) && layout_has(layout, COLUMN_SELF) &&
           layout_has(layout, COLUMN_SYMBOL) &&
           (layout_has(layout, COLUMN_SOURCE_LINE) || layout_has(layout, COLUMN_SOURCE_FILE) ||
            layout_has(layout, COLUMN_TIME));
}

static void add_rows(const TableEvent *event, Builder *builder, MetricId metric) {
    const ReportTable *table = event->table;
    bool overlap = totals_overlap(&table->layout);
    if (overlap)
        builder_note(builder, "Children is split by source location or time and cannot be added up "
                              "for a function, so totals are unknown; report without srcline, "
                              "srcfile and time to get them.");
    for (size_t i = 0; i < table->rows.count; i++) {
        ReportRow row = report_row(table->rows.items[i].frame);
        row.task = table->rows.items[i].task;
        row.self_percent = figure(event, i, COLUMN_SELF);
        row.total_percent = overlap ? (double)NAN : figure(event, i, COLUMN_CHILDREN);
        row.self = event->exact == COLUMN_SELF
                       ? perf_share(builder, metric, row.self_percent)
                       : stored_count(builder, metric, figure(event, i, event->exact));
        row.total = perf_share(builder, metric, row.total_percent);
        if (row.total != ABSENT && (row.total < row.self || row.total_percent == row.self_percent))
            row.total = row.self;
        builder_add_row(builder, metric, &row);
        double taken = figure(event, i, COLUMN_SAMPLES);
        if (taken >= 0 && taken < 0x1p53)
            builder_add_count(
                builder,
                builder_sample(builder, builder_stack(builder, ROOT_STACK, row.frame), row.task),
                metric, (int64_t)taken);
    }
}

static void account_for_rest(const TableEvent *event, Builder *builder, MetricId metric) {
    if (event->exact != COLUMN_SELF) {
        builder_add_remainder(builder, metric, 0);
    } else if (!isnan(event->percent_sum)) {
        /* Each cost was rounded once more, to a whole step. */
        int64_t steps = (int64_t)(event->table->rows.count / 2);
        int64_t rounding =
            builder_sum(builder, perf_share(builder, metric, event->rounding), steps);
        builder_add_remainder(builder, metric, rounding);
    }
    if (!is_complete(event))
        builder_metric_at(builder, metric)->omits_rows = true;
    if (event->percent_sum - event->rounding > 100 + PERCENT_ROUNDING)
        builder_warn(builder,
                     "The self costs add up to %.1f%%, so the rows are not those of one table. "
                     "Split the file.",
                     event->percent_sum);
}

void table_finish(ReportTable *table, Parse *parse) {
    for (size_t i = 0; table->rows.count && i < table_events(table); i++) {
        TableEvent event = describe_event(table, i);
        MetricId metric = add_metric(&event, parse->builder);
        state_totals(&event, parse->builder, metric);
        add_rows(&event, parse->builder, metric);
        account_for_rest(&event, parse->builder, metric);
        /* A group's chains are those of its leader. */
        if (i == 0 && table->nodes.count)
            chains_add_arcs(table, parse, metric);
    }
    ARRAY_FREE(table->events);
    ARRAY_FREE(table->rows);
    ARRAY_FREE(table->figures);
    ARRAY_FREE(table->nodes);
    id_map_free(&table->plain_objects);
    *table = (ReportTable){0};
}
