#include "model/profile/merge.h"

/* The builder's id for each of the profile's. */
typedef struct {
    Builder *builder;
    const Profile *from;
    TaskId first_new_task;
    uint32_t *strings, *functions, *frames, *tasks, *samples, *arcs;
} Merge;

static void merge_code(Merge *merge) {
    const Profile *from = merge->from;
    Builder *builder = merge->builder;
    const StringId *strings = merge->strings;
    for (FunctionId id = 0; id < from->functions.count; id++) {
        Function function = from->functions.items[id];
        StringId *fields[] = {&function.name, &function.symbol, &function.module, &function.file,
                              &function.phase};
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            *fields[i] = strings[*fields[i]];
        merge->functions[id] = builder_function(builder, &function);
    }
    for (FrameId id = 0; id < from->frames.count; id++) {
        Frame frame = from->frames.items[id];
        merge->frames[id] = builder_frame(builder, merge->functions[frame.function],
                                          strings[frame.file], frame.line);
    }
    for (ArcId id = 0; id < from->arcs.count; id++) {
        Arc arc = from->arcs.items[id];
        merge->arcs[id] =
            builder_arc(builder, merge->frames[arc.caller], merge->functions[arc.callee]);
        builder_add_arc_calls(builder, merge->arcs[id], column_get(&from->arc_calls, id));
    }
}

static void merge_tasks(Merge *merge) {
    for (TaskId id = 0; id < merge->from->tasks.count; id++) {
        Task task = merge->from->tasks.items[id];
        task.name = merge->strings[task.name];
        merge->tasks[id] = builder_task(merge->builder, &task);
    }
}

static void merge_samples(Merge *merge) {
    const Profile *from = merge->from;
    Builder *builder = merge->builder;
    StackId *stacks = NEW(StackId, from->stacks.count);
    for (StackId id = 1; id < from->stacks.count; id++)
        stacks[id] = builder_stack(builder, stacks[from->stacks.items[id].parent],
                                   merge->frames[from->stacks.items[id].frame]);
    for (SampleId id = 0; id < from->samples.count; id++) {
        StackId stack = stacks[from->samples.items[id].stack];
        TaskId task = merge->tasks[from->samples.items[id].task];
        /* A new task has no samples to find, and thousands of units would fill the index. */
        merge->samples[id] = task >= merge->first_new_task
                                 ? builder_new_sample(builder, stack, task)
                                 : builder_sample(builder, stack, task);
        builder_add_calls(builder, merge->samples[id], column_get(&from->calls, id));
    }
    free(stacks);
}

static int64_t convert(const Merge *merge, const Metric *from, MetricId to, int64_t figure) {
    if (figure == ABSENT || from->per_unit == builder_metric_at(merge->builder, to)->per_unit)
        return figure;
    return builder_amount(merge->builder, to, (double)figure / (double)from->per_unit);
}

static void merge_figures(const Merge *merge, const Metric *from, MetricId to) {
    Builder *builder = merge->builder;
    for (SampleId id = 0; id < merge->from->samples.count; id++) {
        SampleId sample = merge->samples[id];
        builder_add_cost(builder, sample, to,
                         convert(merge, from, to, column_get(&from->self, id)));
        const Printed *printed = metric_printed(from, id);
        if (!printed)
            continue;
        /* Printed percentages were of another total. A row in each file is still one row. */
        const Printed *known = metric_printed(builder_metric_at(builder, to), sample);
        uint32_t more_rows = printed->rows - MIN(printed->rows, known ? known->rows : 0);
        builder_add_printed(
            builder, sample, to,
            (Printed){convert(merge, from, to, printed->total), NAN, NAN, more_rows});
    }
    for (ArcId id = 0; id < merge->from->arcs.count; id++) {
        builder_add_arc_cost(builder, merge->arcs[id], to,
                             convert(merge, from, to, column_get(&from->arc_self, id)),
                             convert(merge, from, to, column_get(&from->arc_total, id)));
        if (id < from->arc_at_least.count && from->arc_at_least.items[id])
            builder_mark_arc_at_least(builder, merge->arcs[id], to);
    }
}

static void merge_metric(const Merge *merge, const Metric *from) {
    Builder *builder = merge->builder;
    MetricId id = builder_metric(builder, profile_text(merge->from, from->name),
                                 profile_text(merge->from, from->unit), from->shape);
    builder_refine_metric(builder, id, from->per_unit);
    Metric *to = builder_metric_at(builder, id);
    bool count_known = from->sample_count && (to->sample_count || !to->self.count);
    to->sample_count = count_known ? builder_sum(builder, to->sample_count, from->sample_count) : 0;
    if (to->stated_total != ABSENT || from->stated_total != ABSENT)
        to->stated_total =
            builder_sum(builder, metric_total(to), convert(merge, from, id, metric_total(from)));
    /* One part of a recording may happen to hold no call chain. */
    if (from->shape == SHAPE_STACKS)
        to->shape = SHAPE_STACKS;
    to->build = MAX(to->build, from->build);
    to->omits_rows |= from->omits_rows;
    to->counts_calls |= from->counts_calls;
    to->totals_estimated |= from->totals_estimated;
    to->amounts_estimated |= from->amounts_estimated;
    merge_figures(merge, from, id);
}

static void merge_timeline(const Merge *merge) {
    Profile *whole = builder_profile(merge->builder);
    if (whole->timeline.count && merge->from->timeline.count) {
        builder_note(merge->builder,
                     "The timeline and the wall time are those of the first build log.");
        return;
    }
    ARRAY_EACH (step, merge->from->timeline)
        ARRAY_PUSH(whole->timeline,
                   (Interval){merge->functions[step->function], step->start, step->end});
}

static void merge_words(const Merge *merge, const char *source) {
    const Profile *from = merge->from;
    Builder *builder = merge->builder;
    ARRAY_EACH (note, from->notes)
        builder_note(builder, "%s%s%s", source ? source : "", source ? ": " : "",
                     profile_string(from, *note));
    ARRAY_EACH (fact, from->facts)
        builder_fact(builder, profile_string(from, fact->name), profile_text(from, fact->value));
    ARRAY_EACH (excerpt, from->excerpts)
        builder_excerpt(builder,
                        excerpt->function == NO_ID ? NO_ID : merge->functions[excerpt->function],
                        excerpt->number, text_of(excerpt->text));
    ARRAY_EACH (snippet, from->snippets)
        builder_snippet(builder, merge->strings[snippet->file], snippet->line,
                        profile_text(from, snippet->text));
}

void merge_profile(Builder *builder, const Profile *profile, const char *source) {
    Profile *whole = builder_profile(builder);
    if (!whole->metrics.count) {
        whole->format = profile->format;
        whole->advice = profile->advice;
        whole->default_metric = profile->default_metric;
    }
    whole->lines_deferred |= profile->lines_deferred;
    Merge merge = {
        .builder = builder,
        .from = profile,
        .first_new_task = (TaskId)whole->tasks.count,
        .strings = NEW(StringId, profile->strings.texts.count),
        .functions = NEW(FunctionId, profile->functions.count),
        .frames = NEW(FrameId, profile->frames.count),
        .tasks = NEW(TaskId, profile->tasks.count),
        .samples = NEW(SampleId, profile->samples.count),
        .arcs = NEW(ArcId, profile->arcs.count),
    };
    for (StringId id = 0; id < profile->strings.texts.count; id++)
        merge.strings[id] = builder_string(builder, profile_text(profile, id));
    merge_code(&merge);
    merge_tasks(&merge);
    merge_samples(&merge);
    ARRAY_EACH (metric, profile->metrics)
        merge_metric(&merge, metric);
    merge_timeline(&merge);
    merge_words(&merge, source);
    free(merge.strings);
    free(merge.functions);
    free(merge.frames);
    free(merge.tasks);
    free(merge.samples);
    free(merge.arcs);
}

static const char *describe_shape(Shape shape) {
    if (shape == SHAPE_STACKS)
        return "whole stacks";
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
    if (!same_work && profile_find_metric(part, name) == NO_ID) {
        if (!check_metrics(whole, ours, part, theirs, error))
            return false;
        builder_note(builder, "The metrics '%s' and '%s' have one unit and were added together.",
                     name.start, profile_string(part, theirs->name));
        theirs->name = string_pool_intern(&part->strings, name);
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
