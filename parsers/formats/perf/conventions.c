#include "parsers/formats/perf/conventions.h"

#include "model/profile/merge.h"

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
    if (parse->options.keep_counts)
        builder_add_count(parse->builder, sample, metric, 1);
    if (parse->options.keep_times && time != ABSENT)
        builder_log_time(parse->builder, (TimedCost){time, cost, sample, metric, TIMED_INSTANT, 0});
}

static bool is_kind_of_core(Text unit) {
    return text_starts_with(unit, "cpu_") || text_starts_with(unit, "armv") ||
           text_starts_with(unit, "apple_");
}

/* Derives the name of the sum over kinds of core from UNIT/EVENT/MODIFIERS or
 * UNIT/EVENT:MODIFIERS/. */
static bool name_sum(Text name, Buffer *out) {
    if (!text_contains(name, "/") || !is_kind_of_core(text_take_until(&name, '/')))
        return false;
    Text event = text_take_until(&name, '/');
    text_take_prefix(&name, ":");
    buffer_clear(out);
    buffer_printf(out, "%.*s%s%.*s (all cores)", TEXT_ARGS(event), name.length ? ":" : "",
                  TEXT_ARGS(name));
    return true;
}

static Text kind_of_core(const Profile *profile, const Metric *metric) {
    Text name = profile_text(profile, metric->name);
    return text_take_until(&name, '/');
}

/* Warns if the default metric covers only one kind of core, as when each kind was recorded with a
 * different event or modifiers. */
static void warn_of_lone_part(Builder *builder) {
    const Profile *profile = builder_profile(builder);
    const Metric *shown = &profile->metrics.items[profile->default_metric];
    ARRAY_EACH (other, profile->metrics) {
        if (!shown->sum_name || !other->sum_name || !metric_has_cost(other) ||
            text_equal(kind_of_core(profile, shown), kind_of_core(profile, other)))
            continue;
        builder_warn(builder,
                     "'%s' counts one kind of core only. For the other, use --metric '%s'.",
                     profile_string(profile, shown->name), profile_string(profile, other->name));
        return;
    }
}

void perf_join_core_kinds(Builder *builder) {
    Profile *profile = builder_profile(builder);
    Buffer name = {0};
    ARRAY_EACH (metric, profile->metrics) {
        if (!name_sum(profile_text(profile, metric->name), &name))
            continue;
        if (!text_is(profile_text(profile, metric->unit), UNIT_PERCENT))
            metric->sum_name = builder_string(builder, buffer_text(&name));
        else if (profile->metrics.count > 1)
            builder_warn(builder,
                         "Each table is of one kind of core, and without event counts they "
                         "cannot be added. See each with --metric, or open perf.data.");
    }
    buffer_free(&name);
    merge_sum_metrics(builder);
    warn_of_lone_part(builder);
}
