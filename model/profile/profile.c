#include "model/profile/profile.h"

void metric_free(Metric *metric) {
    ARRAY_FREE(metric->self);
    ARRAY_FREE(metric->counts);
    ARRAY_FREE(metric->printed);
    ARRAY_FREE(metric->arc_self);
    ARRAY_FREE(metric->arc_total);
    ARRAY_FREE(metric->arc_at_least);
}

static void free_code(Profile *profile) {
    string_pool_free(&profile->strings);
    ARRAY_FREE(profile->functions);
    ARRAY_FREE(profile->frames);
}

void profile_free(Profile *profile) {
    if (!profile)
        return;
    ARRAY_EACH (metric, profile->metrics)
        metric_free(metric);
    if (!profile->borrows_code)
        free_code(profile);
    string_pool_free(&profile->planned_units);
    ARRAY_FREE(profile->stacks);
    ARRAY_FREE(profile->tasks);
    ARRAY_FREE(profile->samples);
    ARRAY_FREE(profile->arcs);
    ARRAY_FREE(profile->metrics);
    ARRAY_FREE(profile->calls);
    ARRAY_FREE(profile->arc_calls);
    ARRAY_FREE(profile->timeline);
    ARRAY_FREE(profile->processes);
    time_log_free(&profile->times);
    include_graph_free(&profile->includes);
    ARRAY_EACH (module, profile->modules)
        locator_free(module->locator);
    ARRAY_FREE(profile->modules);
    ARRAY_FREE(profile->addresses);
    ARRAY_FREE(profile->scopes);
    ARRAY_FREE(profile->marked_lines);
    ARRAY_FREE(profile->facts);
    ARRAY_FREE(profile->notes);
    ARRAY_FREE(profile->excerpts);
    ARRAY_FREE(profile->snippets);
    arena_free(&profile->arena);
    free(profile);
}

static bool has_same_code(const Profile *a, const Profile *b) {
    if (a->strings.texts.count != b->strings.texts.count || !a->frames.count ||
        a->functions.count != b->functions.count || a->frames.count != b->frames.count)
        return false;
    for (StringId id = 0; id < a->strings.texts.count; id++)
        if (!text_equal(profile_text(a, id), profile_text(b, id)))
            return false;
    return memcmp(a->functions.items, b->functions.items, a->functions.count * sizeof(Function)) ==
               0 &&
           memcmp(a->frames.items, b->frames.items, a->frames.count * sizeof(Frame)) == 0;
}

void profile_share_code(Profile *profile, const Profile *other) {
    if (!has_same_code(profile, other))
        return;
    free_code(profile);
    profile->strings = other->strings;
    profile->functions = other->functions;
    profile->frames = other->frames;
    profile->borrows_code = true;
}

MetricId profile_find_metric(const Profile *profile, Text name) {
    for (MetricId id = 0; id < profile->metrics.count; id++)
        if (text_equal(profile_text(profile, profile->metrics.items[id].name), name))
            return id;
    return NO_ID;
}

const Metric *profile_inside_metric(const Profile *profile, const Metric *metric) {
    MetricId id = profile_find_metric(profile, text_of(METRIC_COMPILE));
    return id == NO_ID || metric->build != BUILD_PROCESSES ? NULL : &profile->metrics.items[id];
}

FunctionId profile_frame_host(const Profile *profile, FrameId frame) {
    for (StackId id = profile_frame_scope(profile, frame); id;
         id = profile->scopes.items[id].parent)
        frame = profile->scopes.items[id].frame;
    return profile->frames.items[frame].function;
}

bool profile_has_flag(const Profile *profile, FunctionFlag flag) {
    ARRAY_EACH (function, profile->functions)
        if (function->flags & flag)
            return true;
    return false;
}

bool profile_has_task_flag(const Profile *profile, TaskFlag flag) {
    ARRAY_EACH (task, profile->tasks)
        if (task->flags & flag)
            return true;
    return false;
}

bool profile_has_timeline(const Profile *profile, const Metric *metric) {
    return build_has_steps(metric->build) && profile->timeline.count &&
           column_get(&metric->self, profile->timeline.items[0].sample) != ABSENT;
}

Period profile_timeline_period(const Profile *profile) {
    Period period = NO_PERIOD;
    ARRAY_EACH (step, profile->timeline)
        period_widen(&period, (Period){step->start, step->end});
    return period;
}

Period profile_period(const Profile *profile, const Metric *metric) {
    return metric->build == BUILD_STEPS ? profile_timeline_period(profile) : profile->period;
}

bool metric_has_cost(const Metric *metric) {
    ARRAY_EACH (printed, metric->printed)
        if (printed->total > 0)
            return true;
    return metric->magnitude > 0;
}

bool profile_has_calls(const Profile *profile, const Metric *metric) {
    for (SampleId id = 0; id < profile->calls.count; id++)
        if (profile->calls.items[id] != ABSENT && metric_has_sample(metric, &metric->self, id))
            return true;
    return false;
}

bool profile_is_ascii(const Profile *profile) {
    ARRAY_EACH (text, profile->strings.texts)
        for (size_t i = 0; i < text->length; i++)
            if ((signed char)text->start[i] < 0)
                return false;
    return true;
}
