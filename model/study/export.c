/* The selected stacks as a profile of their own, for other tools. */
#include "model/study/state.h"

#include "model/profile/builder.h"

typedef struct {
    const Analysis *analysis;
    Builder *builder;
    FrameId *frames; /* the new ones, by old frame */
} Export;

static StringId copy_string(const Export *export, StringId id) {
    return builder_string(export->builder, profile_text(export->analysis->profile, id));
}

static FrameId copy_frame(const Export *export, FrameId id) {
    const Analysis *analysis = export->analysis;
    const Grouping *grouping = analysis->grouping;
    Builder *builder = export->builder;
    if (grouping->group != GROUP_FUNCTION) {
        Function group = {
            .name = builder_string(
                builder, text_of(grouping->labels.items[grouping->row_of_frame[id]].name))};
        return builder_entry(builder, builder_function(builder, &group));
    }
    Frame frame = analysis->profile->frames.items[id];
    Function function = *profile_function_of(analysis->profile, id);
    StringId *fields[] = {&function.name,   &function.symbol, &function.full_name,
                          &function.module, &function.file,   &function.phase};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        *fields[i] = copy_string(export, *fields[i]);
    return builder_frame(builder, builder_function(builder, &function),
                         copy_string(export, frame.file), frame.line);
}

static TaskId copy_task(const Export *export, const Task *task) {
    Task copy = *task;
    copy.name = copy_string(export, task->name);
    copy.bare_name = copy_string(export, task->bare_name);
    copy.process_name = copy_string(export, task->process_name);
    copy.source = copy_string(export, task->source);
    copy.parent = 0;
    return builder_task(export->builder, &copy);
}

/* By node: whether a listed row is on its stack. Keeping all such stacks keeps those rows' figures.
 */
static bool *find_wanted(const Analysis *analysis) {
    const CallTree *tree = &analysis->calls;
    bool *wanted = NEW(bool, tree->count);
    wanted[0] = !analysis->filter && !analysis->selection.unlists_frames;
    for (uint32_t node = 1; node < tree->count; node++) {
        RowId row = analysis->grouping->row_of_frame[tree->frame[node]];
        bool listed = row != NO_ID && !analysis->selection.frame_unlisted[tree->frame[node]] &&
                      (!analysis->filter || analysis->row_matches[row]);
        wanted[node] = wanted[tree->parent[node]] || listed;
    }
    return wanted;
}

static StackId *copy_stacks(Export *export, const StackIndex *index) {
    const CallTree *tree = &export->analysis->calls;
    const RowId *row_of_frame = export->analysis->grouping->row_of_frame;
    const Profile *copy = builder_profile(export->builder);
    StackId *stacks = NEW(StackId, tree->count);
    for (uint32_t node = 1; node < tree->count; node++) {
        StackId above = stacks[node] = stacks[tree->parent[node]];
        FrameId frame = tree->frame[node];
        if (row_of_frame[frame] == NO_ID)
            continue;
        if (export->frames[frame] == NO_ID)
            export->frames[frame] = copy_frame(export, frame);
        /* A folded call replaces its caller, so that self cost stays on its own line. */
        if (index->head[node] != node)
            above = copy->stacks.items[above].parent;
        stacks[node] = builder_stack(export->builder, above, export->frames[frame]);
    }
    return stacks;
}

static bool can_export(const Study *study, Error *error) {
    const Analysis *analysis = study_current(study);
    if (study->plain.runs.base_count)
        return error_set(error,
                         "a comparison has no single set of stacks; write each side by itself");
    if (!analysis_has_stacks(analysis))
        return error_set(
            error,
            "%s data holds no whole stacks, and making them up would mislead; use csv or json",
            analysis->profile->format);
    if (analysis->query.group == GROUP_INCLUDE)
        return error_set(error, "the savings of #include lines form no stacks; use csv or json");
    return !group_is_by_task(analysis->query.group) ||
           error_set(error, "processes, threads and units form no stacks; choose them with --pid, "
                            "--tid or --thread instead");
}

Profile *study_export(Study *study, bool with_lines, Error *error) {
    const Level *level = can_export(study, error) ? study_level(study, with_lines, error) : NULL;
    if (!level)
        return NULL;
    Analysis *analysis = level_newest(level);
    const Profile *profile = analysis->profile;
    const Metric *metric = analysis->metric;
    Export export = {analysis, builder_create(error), ids_new(profile->frames.count)};
    MetricId copy = builder_metric(export.builder, profile_text(profile, metric->name),
                                   profile_text(profile, metric->unit), SHAPE_STACKS);
    builder_refine_metric(export.builder, copy, metric->per_unit);
    MetricSpelling own = metric->spelling;
    builder_metric_at(export.builder, copy)->spelling =
        (MetricSpelling){copy_string(&export, own.unit), copy_string(&export, own.period_name),
                         copy_string(&export, own.period_unit), own.period};
    bool *wanted = find_wanted(analysis);
    StackId *stacks = copy_stacks(&export, analysis_stack_index(analysis));
    for (SampleId id = 0; id < profile->samples.count; id++) {
        Sample sample = profile->samples.items[id];
        uint32_t node = analysis->calls.node_of_stack[sample.stack];
        if (selection_has(&analysis->selection, id) && wanted[node])
            builder_add_cost(export.builder,
                             builder_sample(export.builder, stacks[node],
                                            copy_task(&export, profile_sample_task(profile, id))),
                             copy, column_get(&analysis->selection.self, id));
    }
    free(stacks);
    free(wanted);
    free(export.frames);
    return builder_finish(export.builder);
}
