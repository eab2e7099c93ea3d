/* Whether inputs that a user named together can be added up. */
#include "model/profile/merge.h"

static const char *describe_shape(Shape shape) {
    if (shape == SHAPE_STACKS)
        return "whole stacks";
    if (shape == SHAPE_ARCS_MEASURED)
        return "a call graph with the cost of every call";
    return shape == SHAPE_FLAT ? "a flat profile" : "a call graph";
}

static bool check_metrics(const Profile *whole, const Metric *ours, const Profile *part,
                          const Metric *theirs, Error *error) {
    if (!text_equal(profile_text(whole, ours->unit), profile_text(part, theirs->unit)))
        return error_set(
            error, "its unit is %s, and that of the inputs before it is %s; open them separately",
            profile_string(part, theirs->unit), profile_string(whole, ours->unit));
    if (ours->build != theirs->build)
        return error_set(error, "%s and the %s before it time different work; open them separately",
                         part->format, whole->format);
    return ours->shape == theirs->shape ||
           error_set(
               error,
               "it holds %s from %s, and the inputs before it %s from %s; open them separately",
               describe_shape(theirs->shape), part->format, describe_shape(ours->shape),
               whole->format);
}

static bool align_metrics(Builder *builder, Profile *part, Error *error) {
    const Profile *whole = builder_profile(builder);
    const Metric *ours = &whole->metrics.items[whole->default_metric];
    Metric *theirs = &part->metrics.items[part->default_metric];
    Text name = profile_text(whole, ours->name);
    /* A build tool and its compiler time the same work, so each keeps its own metrics. */
    bool same_work = ours->build && theirs->build && ours->build != theirs->build;
    bool same_subject = text_equal(metric_subject(whole, ours), metric_subject(part, theirs));
    if (!same_work && !same_subject && profile_find_metric(part, name) == NO_ID) {
        if (!check_metrics(whole, ours, part, theirs, error))
            return false;
        if (ours->is_sum || theirs->is_sum)
            return error_set(error,
                             "it counts '%s', and the inputs before it '%s'; open them "
                             "separately",
                             profile_string(part, theirs->name), name.start);
        builder_warn(builder,
                     "The metrics '%s' and '%s' have one unit and were added together. If they "
                     "measure different things, open the inputs separately.",
                     name.start, profile_string(part, theirs->name));
        theirs->name = string_pool_intern(&part->strings, name);
        theirs->sum_name = 0;
    }
    size_t shared = 0;
    ARRAY_EACH (metric, part->metrics) {
        MetricId known = profile_find_metric(whole, profile_text(part, metric->name));
        if (known != NO_ID &&
            !check_metrics(whole, &whole->metrics.items[known], part, metric, error))
            return false;
        shared += known != NO_ID;
    }
    if (shared < MAX(part->metrics.count, whole->metrics.count))
        builder_note(builder, "Some metrics are in only some of the inputs.");
    return true;
}

bool merge_input(Builder *builder, Profile *profile, const char *source, Error *error) {
    Profile *whole = builder_profile(builder);
    if (whole->metrics.count && !align_metrics(builder, profile, error))
        return false;
    merge_profile(builder, profile, source);
    if (strcmp(whole->format, profile->format) != 0)
        whole->format = "mixed";
    return !error_is_set(error);
}
