/* What the user should know of a recording's events as a whole. */
#include "parsers/formats/jfr/events.h"

enum { PERCENT_THAT_MATTERS = 5 };

static double truncated_percent(const Profile *profile, const Metric *metric,
                                const bool *is_truncated) {
    double cost = 0;
    for (SampleId id = 0; id < metric->self.count; id++)
        if (is_truncated[profile->samples.items[id].stack] && metric->self.items[id] != ABSENT)
            cost += (double)metric->self.items[id];
    return metric->sum ? 100 * cost / (double)metric->sum : 0;
}

/* The warning names the default metric if it is much affected, and otherwise the worst one. */
static void warn_of_truncation(Builder *builder) {
    const Profile *profile = builder_profile(builder);
    StringId name = string_pool_find(&profile->strings, text_of(JFR_TRUNCATED));
    if (name == NO_ID)
        return;
    bool *is_truncated = NEW(bool, profile->stacks.count);
    for (StackId id = 1; id < profile->stacks.count; id++)
        is_truncated[id] =
            is_truncated[profile->stacks.items[id].parent] ||
            profile_function_of(profile, profile->stacks.items[id].frame)->name == name;
    const Metric *worst = &profile->metrics.items[profile->default_metric];
    double most = truncated_percent(profile, worst, is_truncated);
    bool default_suffers = most >= PERCENT_THAT_MATTERS;
    ARRAY_EACH (metric, profile->metrics) {
        double percent = default_suffers ? 0 : truncated_percent(profile, metric, is_truncated);
        worst = percent > most ? metric : worst;
        most = MAX(most, percent);
    }
    free(is_truncated);
    if (most >= PERCENT_THAT_MATTERS)
        builder_warn(builder,
                     "%.0f%% of '%s' is in truncated stacks, so outer totals are too low. Record "
                     "with -XX:FlightRecorderOptions=stackdepth=1024.",
                     most, profile_string(profile, worst->name));
}

static void add_notes(const JfrEvents *events) {
    Builder *builder = events->namer.parse->builder;
    const Profile *profile = builder_profile(builder);
    warn_of_truncation(builder);
    MetricId cpu = profile_find_metric(profile, text_of(CPU_TIME));
    int64_t kept = cpu == NO_ID ? 0 : profile->metrics.items[cpu].sample_count;
    if (events->lost_samples * 100 > (double)kept * PERCENT_THAT_MATTERS)
        builder_warn(builder,
                     "The JVM lost %.0f samples and kept %lld, so " CPU_TIME " is too low. Record "
                     "with a longer jdk.CPUTimeSample#throttle.",
                     events->lost_samples, (long long)kept);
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
