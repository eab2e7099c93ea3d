/* What the user should know of a recording's events as a whole. */
#include "parsers/formats/jfr/events.h"

static double truncated_percent(const Profile *profile, const Metric *metric) {
    StringId name = string_pool_find(&profile->strings, text_of(JFR_TRUNCATED));
    bool *is_truncated = NEW(bool, profile->stacks.count);
    for (StackId id = 1; name != NO_ID && id < profile->stacks.count; id++)
        is_truncated[id] =
            is_truncated[profile->stacks.items[id].parent] ||
            profile_function_of(profile, profile->stacks.items[id].frame)->name == name;
    double cost = 0;
    for (SampleId id = 0; id < metric->self.count; id++)
        if (is_truncated[profile->samples.items[id].stack] && metric->self.items[id] != ABSENT)
            cost += (double)metric->self.items[id];
    free(is_truncated);
    return metric->sum ? 100 * cost / (double)metric->sum : 0;
}

static void add_notes(const JfrEvents *events) {
    enum { PERCENT_THAT_MATTERS = 5 };
    Builder *builder = events->namer.parse->builder;
    const Profile *profile = builder_profile(builder);
    double truncated = truncated_percent(profile, &profile->metrics.items[profile->default_metric]);
    if (truncated >= PERCENT_THAT_MATTERS)
        builder_warn(builder,
                     "%.0f%% of the stacks are truncated, so outer totals are too low. Record with "
                     "-XX:FlightRecorderOptions=stackdepth=1024.",
                     truncated);
    MetricId cpu = profile_find_metric(profile, text_of(CPU_TIME));
    int64_t kept = cpu == NO_ID ? 0 : profile->metrics.items[cpu].sample_count;
    if (events->lost_samples * 100 > (double)kept * PERCENT_THAT_MATTERS)
        builder_warn(builder,
                     "The JVM lost %.0f samples and kept %lld, so " CPU_TIME " is too low. Record "
                     "with a longer jdk.CPUTimeSample#throttle.",
                     events->lost_samples, (long long)kept);
    if (events->sampled_event)
        builder_note(builder, "async-profiler sampled the event '%s', and not the CPU's time.",
                     profile_string(profile, events->sampled_event));
    MetricId allocated = profile_find_metric(profile, text_of(ALLOCATED));
    double first = allocated == NO_ID ? 0
                                      : 100 * (double)events->first_allocations /
                                            (double)MAX(profile->metrics.items[allocated].sum, 1);
    if (first >= PERCENT_THAT_MATTERS)
        builder_note(
            builder,
            "%.0f%% of 'allocated' is on threads' first samples, which also weigh all that "
            "they allocated before the recording.",
            first);
}

void jfr_finish_events(JfrEvents *events) {
    Parse *parse = events->namer.parse;
    if (events->stackless && !parse->cut_off)
        builder_warn_incomplete(parse->builder,
                                "Events whose stack the file lacks were skipped: %zu. Record it "
                                "again, and let the JVM finish the file.",
                                events->stackless);
    if (builder_profile(parse->builder)->samples.count)
        add_notes(events);
    jfr_namer_free(&events->namer);
    id_map_free(&events->samples);
    id_map_free(&events->allocating_tasks);
    buffer_free(&events->scratch);
}
