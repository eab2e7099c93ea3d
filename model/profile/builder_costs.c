/* Metrics and the figures in their columns. */
#include "model/profile/builder_state.h"

#include "model/profile/limits.h"

enum { PER_PERCENT = 1000000 };

MetricId builder_metric(Builder *builder, Text name, Text unit, Shape shape) {
    Profile *profile = builder->profile;
    MetricId known = profile_find_metric(profile, name);
    if (known != NO_ID)
        return known;
    if (profile->metrics.count == LIMIT_METRICS) {
        error_set(builder->error, "more than %d events or metrics; record fewer", LIMIT_METRICS);
        return 0;
    }
    Metric metric = {.per_unit = 1, .shape = shape, .stated_total = ABSENT};
    metric.name = builder_string(builder, name);
    metric.unit = builder_string(builder, unit);
    if (text_is(unit, UNIT_SECONDS))
        metric.per_unit = NANOSECONDS;
    else if (text_is(unit, UNIT_PERCENT))
        metric.per_unit = PER_PERCENT;
    ARRAY_PUSH(profile->metrics, metric);
    return (MetricId)profile->metrics.count - 1;
}

Metric *builder_metric_at(Builder *builder, MetricId metric) {
    return &builder->profile->metrics.items[metric];
}

int64_t builder_overflow(Builder *builder) {
    error_set(builder->error, "its costs add up to more than 2^63, so the file is damaged; "
                              "record it again");
    return 0;
}

int64_t builder_sum(Builder *builder, int64_t a, int64_t b) {
    int64_t sum = 0;
    if (a == ABSENT || b == ABSENT)
        return a == ABSENT ? b : a;
    return __builtin_add_overflow(a, b, &sum) || sum == ABSENT ? builder_overflow(builder) : sum;
}

int64_t builder_amount(Builder *builder, MetricId metric, double amount) {
    double stored = amount * (double)builder_metric_at(builder, metric)->per_unit;
    return fabs(stored) < 0x1p63 ? llround(stored) : builder_overflow(builder);
}

static void multiply(Builder *builder, int64_t *figure, int64_t factor) {
    if (*figure != ABSENT && __builtin_mul_overflow(*figure, factor, figure))
        *figure = builder_overflow(builder);
}

void builder_refine_metric(Builder *builder, MetricId id, int64_t per_unit) {
    Metric *metric = builder_metric_at(builder, id);
    int64_t factor = per_unit / metric->per_unit;
    if (factor <= 1)
        return;
    metric->per_unit = per_unit;
    multiply(builder, &metric->stated_total, factor);
    multiply(builder, &metric->sum, factor);
    multiply(builder, &metric->magnitude, factor);
    Column *columns[] = {&metric->self, &metric->arc_self, &metric->arc_total};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        ARRAY_EACH (figure, *columns[i])
            multiply(builder, figure, factor);
    ARRAY_EACH (printed, metric->printed)
        multiply(builder, &printed->total, factor);
}

static void add_to_column(Builder *builder, Column *column, size_t index, int64_t figure) {
    if (figure == ABSENT)
        return;
    ARRAY_FILL_TO(*column, index + 1, ABSENT);
    column->items[index] = builder_sum(builder, column->items[index], figure);
}

void builder_add_cost(Builder *builder, SampleId sample, MetricId id, int64_t self) {
    if (self == ABSENT)
        return;
    Metric *metric = builder_metric_at(builder, id);
    metric->magnitude = builder_sum(builder, metric->magnitude, self < 0 ? -self : self);
    metric->sum = builder_sum(builder, metric->sum, self);
    add_to_column(builder, &metric->self, sample, self);
}

void builder_log_time(Builder *builder, TimedCost entry) {
    Metric *metric = builder_metric_at(builder, entry.metric);
    metric->timed = builder_sum(builder, metric->timed, llabs(entry.cost));
    TimeLog *log = &builder->profile->times;
    if (entry.kind == TIMED_SAMPLE)
        builder_metric_at(builder, log->counter)->timed++;
    time_log_add(log, entry);
}

void builder_add_count(Builder *builder, SampleId sample, MetricId metric, int64_t samples_taken) {
    add_to_column(builder, &builder_metric_at(builder, metric)->counts, sample, samples_taken);
}

void builder_add_calls(Builder *builder, SampleId sample, int64_t calls) {
    add_to_column(builder, &builder->profile->calls, sample, calls);
}

void builder_add_arc_cost(Builder *builder, ArcId arc, MetricId id, int64_t self, int64_t total) {
    Metric *metric = builder_metric_at(builder, id);
    add_to_column(builder, &metric->arc_self, arc, self);
    add_to_column(builder, &metric->arc_total, arc, total);
}

void builder_add_arc_calls(Builder *builder, ArcId arc, int64_t calls) {
    add_to_column(builder, &builder->profile->arc_calls, arc, calls);
}

void builder_mark_arc_at_least(Builder *builder, ArcId arc, MetricId id) {
    Metric *metric = builder_metric_at(builder, id);
    ARRAY_FILL_TO(metric->arc_at_least, (size_t)arc + 1, false);
    metric->arc_at_least.items[arc] = true;
}

void builder_add_printed(Builder *builder, SampleId sample, MetricId id, Printed printed) {
    Metric *metric = builder_metric_at(builder, id);
    ARRAY_FILL_TO(metric->printed, (size_t)sample + 1, (Printed){.total = ABSENT});
    /* A row without a percentage makes the sum NAN, so that the figure is used instead. */
    Printed *sum = &metric->printed.items[sample];
    sum->total = builder_sum(builder, sum->total, printed.total);
    sum->self_percent += printed.self_percent;
    sum->total_percent += printed.total_percent;
    sum->rows += printed.rows;
}

void builder_add_row(Builder *builder, MetricId metric, const ReportRow *row) {
    StackId stack = builder_stack(builder, ROOT_STACK, row->frame);
    SampleId sample = builder_sample(builder, stack, row->task);
    builder_add_cost(builder, sample, metric, row->self);
    builder_add_calls(builder, sample, row->calls);
    builder_add_printed(builder, sample, metric,
                        (Printed){row->total, row->self_percent, row->total_percent, 1});
}

void builder_add_remainder(Builder *builder, MetricId id, int64_t rounding) {
    Metric *metric = builder_metric_at(builder, id);
    int64_t remainder = builder_sum(builder, metric_total(metric), -metric->sum);
    if (remainder <= rounding)
        return;
    metric->omits_rows = true;
    ReportRow row = report_row(builder_entry(builder, builder_unlisted(builder)));
    row.self = remainder;
    builder_add_row(builder, id, &row);
}
