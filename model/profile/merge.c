#include "model/profile/merge.h"

/* The builder's id for each of the profile's. */
typedef struct {
    Builder *builder;
    const Profile *from;
    FramePlacer placer; /* all zeroes keeps the addresses as they are */
    TaskId first_new_task;
    ModuleId first_module;
    uint64_t clock_shift;
    uint32_t *strings, *functions, *frames, *tasks, *samples, *arcs, *metrics;
} Merge;

static bool tells_date(Clock clock) {
    return clock == TIMES_CALENDAR || clock == TIMES_MIXED;
}

/* Two files' clocks can be related only if both use calendar time. */
static void align_clocks(Merge *merge, bool is_other_file) {
    Profile *whole = builder_profile(merge->builder);
    Clock theirs = merge->from->times.clock;
    int64_t our_start = whole->period.start;
    int64_t their_start = merge->from->period.start;
    if (their_start == ABSENT)
        return;
    Clock *ours = &whole->times.clock;
    if (our_start == ABSENT) {
        *ours = theirs;
    } else if (is_other_file && !(*ours == TIMES_CALENDAR && theirs == TIMES_CALENDAR)) {
        merge->clock_shift = (uint64_t)our_start - (uint64_t)their_start;
        *ours = tells_date(*ours) || tells_date(theirs) ? TIMES_MIXED : TIMES_ALIGNED;
    }
}

static int64_t shifted(const Merge *merge, int64_t time) {
    return time == ABSENT ? ABSENT : (int64_t)((uint64_t)time + merge->clock_shift);
}

static void merge_process(const Merge *merge, TaskId id) {
    RecordedProcess process = *profile_process(merge->from, id);
    StringId *words =
        ARENA_NEW(&builder_profile(merge->builder)->arena, StringId, process.word_count);
    for (size_t i = 0; i < process.word_count; i++)
        words[i] = merge->strings[process.words[i]];
    process.words = words;
    process.directory = merge->strings[process.directory];
    process.unit = merge->strings[process.unit];
    process.target = merge->strings[process.target];
    builder_process(merge->builder, merge->tasks[id], process);
}

/* A task comes after its parent. */
static void merge_tasks(Merge *merge) {
    for (TaskId id = 0; id < merge->from->tasks.count; id++) {
        Task task = merge->from->tasks.items[id];
        task.name = merge->strings[task.name];
        task.bare_name = merge->strings[task.bare_name];
        task.process_name = merge->strings[task.process_name];
        task.source = merge->strings[task.source];
        task.parent = merge->tasks[task.parent];
        task.period = (Period){shifted(merge, task.period.start), shifted(merge, task.period.end)};
        merge->tasks[id] = builder_task(merge->builder, &task);
        if (profile_process(merge->from, id))
            merge_process(merge, id);
    }
}

static FrameId merge_frame(const Merge *merge, FrameId id) {
    Frame frame = merge->from->frames.items[id];
    FrameId line = builder_frame(merge->builder, merge->functions[frame.function],
                                 merge->strings[frame.file], frame.line);
    const Address *known = profile_address(merge->from, id);
    if (!known)
        return line;
    if (merge->placer.place)
        return merge->placer.place(merge->placer.context, id, line);
    Address address = *known;
    address.module += merge->first_module;
    return builder_new_address(merge->builder, line, address);
}

/* Only a located profile has scopes and marked lines, and it is copied but never merged. */
static void copy_locations(const Merge *merge) {
    Profile *copy = builder_profile(merge->builder);
    ARRAY_EACH (scope, merge->from->scopes)
        ARRAY_PUSH(
            copy->scopes,
            (Stack){scope->parent, scope->frame == NO_ID ? NO_ID : merge->frames[scope->frame]});
    ARRAY_EACH (line, merge->from->marked_lines)
        ARRAY_PUSH(copy->marked_lines,
                   (MarkedLine){{merge->functions[line->place.function],
                                 merge->strings[line->place.file], line->place.line},
                                line->mark});
}

static void merge_code(Merge *merge) {
    const Profile *from = merge->from;
    Builder *builder = merge->builder;
    const StringId *strings = merge->strings;
    for (FunctionId id = 0; id < from->functions.count; id++) {
        Function function = from->functions.items[id];
        StringId *fields[] = {&function.name,   &function.symbol, &function.full_name,
                              &function.module, &function.file,   &function.phase};
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            *fields[i] = strings[*fields[i]];
        merge->functions[id] = builder_function(builder, &function);
    }
    ARRAY_EACH (module, from->modules) {
        ModuleId id = builder_new_module(builder, strings[module->path]);
        builder_profile(builder)->modules.items[id].locator = locator_share(module->locator);
        builder_profile(builder)->modules.items[id].lines = module->lines;
        builder_profile(builder)->modules.items[id].may_be_rebuilt = module->may_be_rebuilt;
    }
    for (FrameId id = 0; id < from->frames.count; id++)
        merge->frames[id] = merge_frame(merge, id);
    copy_locations(merge);
    for (ArcId id = 0; id < from->arcs.count; id++) {
        Arc arc = from->arcs.items[id];
        merge->arcs[id] = builder_arc(builder, merge->frames[arc.caller],
                                      merge->functions[arc.callee], merge->tasks[arc.task]);
        builder_add_arc_calls(builder, merge->arcs[id], column_get(&from->arc_calls, id));
    }
}

static void merge_samples(Merge *merge) {
    const Profile *from = merge->from;
    Builder *builder = merge->builder;
    StackId *stacks = NEW(StackId, from->stacks.count);
    for (StackId id = 1; id < from->stacks.count; id++) {
        Stack stack = from->stacks.items[id];
        StackId caller = stacks[stack.parent];
        if (merge->placer.lead_to)
            caller =
                merge->placer.lead_to(merge->placer.context, caller, stack.frame, merge->frames);
        stacks[id] = builder_stack(builder, caller, merge->frames[stack.frame]);
    }
    for (SampleId id = 0; id < from->samples.count; id++) {
        StackId stack = stacks[from->samples.items[id].stack];
        TaskId task = merge->tasks[from->samples.items[id].task];
        /* Skip the lookup for a new task: it has no samples yet, and thousands of units would bloat
         * the index. */
        merge->samples[id] = task >= merge->first_new_task && !merge->placer.place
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

/* A report's percentages are finer than its amounts, so they are kept, as parts of the new total.
 */
static void scale_percentages(Printed *printed, double share) {
    printed->self_percent *= share;
    printed->total_percent *= share;
}

/* `share` is the part of the new total that comes from `from`. */
static void merge_figures(const Merge *merge, const Metric *from, MetricId to, double share) {
    Builder *builder = merge->builder;
    ARRAY_EACH (printed, builder_metric_at(builder, to)->printed)
        scale_percentages(printed, 1 - share);
    for (SampleId id = 0; id < merge->from->samples.count; id++) {
        SampleId sample = merge->samples[id];
        builder_add_cost(builder, sample, to,
                         convert(merge, from, to, column_get(&from->self, id)));
        builder_add_count(builder, sample, to, column_get(&from->counts, id));
        const Printed *printed = metric_printed(from, id);
        if (!printed)
            continue;
        /* A row printed once in each file counts as one printed row, not two. */
        const Printed *known = metric_printed(builder_metric_at(builder, to), sample);
        Printed more = *printed;
        more.total = convert(merge, from, to, printed->total);
        more.rows -= MIN(printed->rows, known ? known->rows : 0);
        scale_percentages(&more, share);
        builder_add_printed(builder, sample, to, more);
    }
    for (ArcId id = 0; id < merge->from->arcs.count; id++) {
        builder_add_arc_cost(builder, merge->arcs[id], to,
                             convert(merge, from, to, column_get(&from->arc_self, id)),
                             convert(merge, from, to, column_get(&from->arc_total, id)));
        if (id < from->arc_at_least.count && from->arc_at_least.items[id])
            builder_mark_arc_at_least(builder, merge->arcs[id], to);
    }
}

static void add_to_metric(const Merge *merge, const Metric *from, MetricId id) {
    Builder *builder = merge->builder;
    builder_refine_metric(builder, id, from->per_unit);
    Metric *to = builder_metric_at(builder, id);
    bool count_known = from->sample_count && (to->sample_count || !to->self.count);
    to->sample_count = count_known ? builder_sum(builder, to->sample_count, from->sample_count) : 0;
    int64_t added = convert(merge, from, id, metric_total(from));
    int64_t total = builder_sum(builder, metric_total(to), added);
    if (to->stated_total != ABSENT || from->stated_total != ABSENT)
        to->stated_total = total;
    /* One part of a recording may happen to hold no call chain. */
    if (from->shape == SHAPE_STACKS || to->shape == SHAPE_FLAT)
        to->shape = from->shape;
    to->build = MAX(to->build, from->build);
    to->count_is_rounded |= from->count_is_rounded;
    to->omits_rows |= from->omits_rows;
    to->counts_calls |= from->counts_calls;
    to->totals_estimated |= from->totals_estimated;
    to->amounts_estimated |= from->amounts_estimated;
    merge_figures(merge, from, id, total ? (double)added / (double)total : NAN);
}

static MetricId merge_metric(const Merge *merge, const Metric *from) {
    MetricId id = builder_metric(merge->builder, profile_text(merge->from, from->name),
                                 profile_text(merge->from, from->unit), from->shape);
    if (from->sum_name)
        builder_metric_at(merge->builder, id)->sum_name = merge->strings[from->sum_name];
    MetricSpelling own = from->spelling;
    builder_metric_at(merge->builder, id)->spelling =
        (MetricSpelling){merge->strings[own.unit], merge->strings[own.period_name],
                         merge->strings[own.period_unit], own.period};
    add_to_metric(merge, from, id);
    return id;
}

static uint32_t *own_ids(size_t count) {
    uint32_t *ids = NEW(uint32_t, count);
    for (uint32_t id = 0; id < count; id++)
        ids[id] = id;
    return ids;
}

static void sum_parts(Builder *builder, Metric first) {
    Profile *profile = builder_profile(builder);
    MetricId id = builder_metric(builder, profile_text(profile, first.sum_name),
                                 profile_text(profile, first.unit), first.shape);
    if (builder_metric_at(builder, id)->name != first.sum_name)
        return; /* there are too many metrics */
    Metric *sum = builder_metric_at(builder, id);
    metric_free(sum);
    *sum = (Metric){first.sum_name,         first.unit,    first.per_unit, first.shape,
                    .stated_total = ABSENT, .is_sum = true};
    Merge merge = {.builder = builder,
                   .from = profile,
                   .samples = own_ids(profile->samples.count),
                   .arcs = own_ids(profile->arcs.count)};
    ARRAY_EACH (part, profile->metrics) {
        if (!metric_is_part_of(part, sum))
            continue;
        add_to_metric(&merge, part, id);
        sum->timed = builder_sum(builder, sum->timed, part->timed);
        if (part == &profile->metrics.items[profile->default_metric])
            profile->default_metric = id;
    }
    free(merge.samples);
    free(merge.arcs);
}

void merge_sum_metrics(Builder *builder) {
    const Profile *profile = builder_profile(builder);
    for (MetricId id = 0; id < profile->metrics.count; id++) {
        const Metric *metric = &profile->metrics.items[id];
        size_t earlier = 0;
        for (const Metric *other = profile->metrics.items; other < metric; other++)
            earlier += other->sum_name == metric->sum_name && other->unit == metric->unit;
        if (metric->sum_name && earlier == 1)
            sum_parts(builder, *metric);
    }
}

static void merge_times(const Merge *merge) {
    const Profile *from = merge->from;
    TimeLog *log = &builder_profile(merge->builder)->times;
    TimeReader reader = time_log_read(&from->times);
    for (TimedCost entry; time_log_next(&reader, &entry);) {
        entry.time = shifted(merge, entry.time);
        entry.sample = merge->samples[entry.sample];
        entry.metric = merge->metrics[entry.metric];
        if (entry.kind == TIMED_SAMPLE)
            log->counter = merge->metrics[from->times.counter];
        builder_log_time(merge->builder, entry);
    }
    int failure = time_log_close(&reader);
    log->entries.failure = failure ? failure : log->entries.failure;
    ARRAY_EACH (share, from->times.shares)
        ARRAY_PUSH(log->shares, (TimedShare){merge->samples[share->from], merge->samples[share->to],
                                             share->part, share->whole});
}

/* Recordings are shown side by side, as their CPU times are added up. */
static void merge_timeline(const Merge *merge) {
    Profile *whole = builder_profile(merge->builder);
    const Profile *from = merge->from;
    uint32_t first = (uint32_t)whole->timeline.count;
    if (first && from->timeline.count && !(whole->cores && from->cores)) {
        builder_note(merge->builder,
                     "The timeline and the wall time are those of the first build.");
        return;
    }
    if (first && from->timeline.count)
        builder_note(merge->builder, "The recordings are shown as if they had started together, "
                                     "each on cores of its own. To compare them, use --base.");
    ARRAY_EACH (step, from->timeline)
        ARRAY_PUSH(whole->timeline,
                   (Interval){shifted(merge, step->start), shifted(merge, step->end),
                              merge->samples[step->sample],
                              step->parent == NO_ID ? NO_ID : first + step->parent});
    whole->cores += from->cores;
    whole->memory = builder_sum(merge->builder, whole->memory, from->memory);
}

static void merge_words(const Merge *merge, const char *source) {
    const Profile *from = merge->from;
    Builder *builder = merge->builder;
    ARRAY_EACH (note, from->notes) {
        if (note->text == from->format_note)
            builder_format_note(builder, profile_string(from, note->text));
        else
            builder_add_note(builder, note->severity, "%s%s%s", source ? source : "",
                             source ? ": " : "", profile_string(from, note->text));
    }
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

static void merge_all(Builder *builder, const Profile *profile, const char *source,
                      FramePlacer placer) {
    Profile *whole = builder_profile(builder);
    if (!whole->metrics.count) {
        whole->format = profile->format;
        whole->names_commands = profile->names_commands;
        whole->advice = profile->advice;
        whole->lines_advice = profile->lines_advice;
        whole->default_metric = profile->default_metric;
    }
    Merge merge = {
        .builder = builder,
        .from = profile,
        .placer = placer,
        .first_new_task = (TaskId)whole->tasks.count,
        .first_module = (ModuleId)whole->modules.count,
        .strings = NEW(StringId, profile->strings.texts.count),
        .functions = NEW(FunctionId, profile->functions.count),
        .frames = NEW(FrameId, profile->frames.count),
        .tasks = NEW(TaskId, profile->tasks.count),
        .samples = NEW(SampleId, profile->samples.count),
        .arcs = NEW(ArcId, profile->arcs.count),
        .metrics = NEW(MetricId, profile->metrics.count),
    };
    for (StringId id = 0; id < profile->strings.texts.count; id++)
        merge.strings[id] = builder_string(builder, profile_text(profile, id));
    align_clocks(&merge, source != NULL);
    merge_tasks(&merge);
    merge_code(&merge);
    merge_samples(&merge);
    for (MetricId id = 0; id < profile->metrics.count; id++)
        merge.metrics[id] = merge_metric(&merge, &profile->metrics.items[id]);
    merge_times(&merge);
    merge_sum_metrics(builder);
    merge_timeline(&merge);
    include_graph_merge(&whole->includes, &profile->includes, merge.tasks);
    merge_words(&merge, source);
    uint32_t *tables[] = {merge.strings, merge.functions, merge.frames, merge.tasks,
                          merge.samples, merge.arcs,      merge.metrics};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        free(tables[i]);
}

void merge_profile(Builder *builder, const Profile *profile, const char *source) {
    merge_all(builder, profile, source, (FramePlacer){0});
}

void merge_placing_frames(Builder *builder, const Profile *profile, FramePlacer placer) {
    merge_all(builder, profile, NULL, placer);
}
