#include "parsers/formats/perf/conventions.h"

const char *perf_event_unit(Text event) {
    if (text_contains(event, "cpu-clock") || text_contains(event, "task-clock") ||
        text_starts_with(event, "offcpu-time"))
        return UNIT_SECONDS;
    if (text_contains(event, "cycles"))
        return "cycles";
    return text_contains(event, "instructions") ? "instructions" : "events";
}

void perf_add_sample(Parse *parse, SampleId sample, MetricId metric, int64_t cost, int64_t time) {
    builder_add_cost(parse->builder, sample, metric, cost);
    builder_metric_at(parse->builder, metric)->sample_count++;
    if (parse->options.keep_times && time != ABSENT)
        builder_log_time(parse->builder, (TimedCost){time, cost, sample, metric, TIMED_INSTANT});
}

/* Without frame pointers the unwinder stops at once, or follows data into no module at all. */
static bool has_usable_caller(const Profile *profile, StackId stack) {
    StackId caller = profile->stacks.items[stack].parent;
    if (caller == ROOT_STACK)
        return false;
    const Function *function = profile_function_of(profile, profile->stacks.items[caller].frame);
    return !text_is(profile_text(profile, function->name), UNKNOWN_SYMBOL);
}

static void note_missing_callers(Builder *builder, const Metric *metric) {
    const Profile *profile = builder_profile(builder);
    double lacking = 0;
    for (SampleId id = 0; id < metric->self.count; id++)
        if (metric->self.items[id] != ABSENT &&
            !has_usable_caller(profile, profile->samples.items[id].stack))
            lacking += (double)metric->self.items[id];
    if (lacking * 2 > (double)metric->sum)
        builder_warn(builder,
                     "Most stacks of %s (%.0f%%) have no usable caller, so totals are too low; "
                     "record with --call-graph dwarf.",
                     profile_string(profile, metric->name), 100 * lacking / (double)metric->sum);
}

/* A small -c gives such a period, and so does --no-period, where perf prints the frequency in its
 * place. A clock that is only read along with another event gains uneven amounts, which are true.
 */
static void note_short_period(Builder *builder, const Metric *metric) {
    const Profile *profile = builder_profile(builder);
    if (!text_is(profile_text(profile, metric->unit), UNIT_SECONDS) || !metric->sample_count)
        return;
    int64_t period = metric->sum / metric->sample_count;
    if (period < PERF_SHORTEST_CLOCK_PERIOD && metric->sum % metric->sample_count == 0)
        builder_warn(builder,
                     "The period of %s is %lld ns, which is less than the kernel's timer waits, "
                     "so times are too low; shares are right.",
                     profile_string(profile, metric->name), (long long)period);
}

void perf_review_samples(Builder *builder) {
    ARRAY_EACH (metric, builder_profile(builder)->metrics) {
        if (metric->shape == SHAPE_STACKS)
            note_missing_callers(builder, metric);
        note_short_period(builder, metric);
    }
}
