/* Names a speedscope file's stacks, and adds each profile to the metric for its unit. */
#include "parsers/formats/speedscope/speedscope.h"

#include "parsers/shared/known_units.h"
#include "parsers/shared/task_titles.h"

typedef struct {
    const char *metric, *unit;
    double scale;
    bool is_time;
} Unit;

static FrameId missing_frame(Builder *builder, uint32_t index) {
    builder_warn(
        builder,
        "The file lacks the names of some frames, which are shown by number. Export it again.");
    Buffer name = {0};
    buffer_printf(&name, "(frame %u)", index);
    FrameId frame =
        builder_named_frame(builder, index == NO_ID ? text_of("(unknown)") : buffer_text(&name));
    buffer_free(&name);
    return frame;
}

/* A frame's line is a place in its function, and so no part of the function's identity. */
static FrameId add_frame(Parse *parse, const ScopeFrame *frame) {
    Builder *builder = parse->builder;
    Text name =
        frame->name ? profile_text(builder_profile(builder), frame->name) : text_of("(anonymous)");
    Function function = symbols_describe(parse->symbols, name, 0);
    if (frame->file)
        function.file = frame->file;
    return builder_frame(builder, builder_function(builder, &function), function.file,
                         frame->line ? frame->line : function.line);
}

static StackId *build_stacks(Parse *parse, const ScopeFile *file) {
    FrameId *frames = NEW(FrameId, file->frames.count);
    for (size_t i = 0; i < file->frames.count; i++)
        frames[i] = add_frame(parse, &file->frames.items[i]);
    StackId *stacks = NEW(StackId, file->stacks.count);
    for (size_t i = 1; i < file->stacks.count; i++) {
        ScopeStack stack = file->stacks.items[i];
        FrameId frame = stack.frame < file->frames.count
                            ? frames[stack.frame]
                            : missing_frame(parse->builder, stack.frame);
        stacks[i] = builder_stack(parse->builder, stacks[stack.parent], frame);
    }
    free(frames);
    return stacks;
}

static bool is_unweighted(const ScopeThread *thread) {
    return !thread->evented && !thread->weight_count;
}

static Unit unit_of(Builder *builder, const ScopeThread *thread) {
    static const Unit SAMPLES = {"samples", "samples", 1, false};
    if (is_unweighted(thread)) {
        builder_note(builder, "Samples that have no weights are counted in the samples metric.");
        return SAMPLES;
    }
    const char *spelling = profile_string(builder_profile(builder), thread->unit);
    const KnownUnit *known = unit_spelled(text_of(spelling));
    if (known && strcmp(known->base, UNIT_SECONDS) == 0)
        return (Unit){"time", UNIT_SECONDS, (double)known->scale / NANOSECONDS, true};
    if (known)
        return (Unit){"bytes", UNIT_BYTES, (double)known->scale, false};
    if (*spelling && strcmp(spelling, "none") != 0)
        return (Unit){spelling, spelling, 1, false};
    return thread->evented || !*spelling ? (Unit){"weight", "units", 1, false} : SAMPLES;
}

/* Some exporters merge repeated samples, and then the number taken is unknown. */
static bool lists_every_sample(const ScopeThread *thread) {
    ARRAY_EACH (cost, thread->costs)
        if (cost->weight != thread->costs.items[0].weight)
            return is_unweighted(thread);
    return !thread->evented;
}

static int64_t cost_of(Builder *builder, MetricId metric, double amount) {
    enum { FRACTION_STEPS = 1000000 };
    if (amount != floor(amount) && builder_metric_at(builder, metric)->per_unit == 1)
        builder_refine_metric(builder, metric, FRACTION_STEPS);
    return builder_amount(builder, metric, amount);
}

/* Every profile is a thread of its own, even if another has its name. */
static TaskId add_task(Builder *builder, const ScopeThread *thread, IdMap *uses) {
    Task task = task_named(thread->name);
    task_read_title(builder, profile_text(builder_profile(builder), thread->name), &task);
    uint64_t key = id_pair(thread->name, thread->unit);
    task.variant = task.tid == ABSENT && task.pid == ABSENT ? id_map_get(uses, key) + 1 : 0;
    id_map_set(uses, key, task.variant);
    return builder_task(builder, &task);
}

/* ABSENT unless the weights are times, and there is a sensible one to start from. */
static int64_t start_of(const ScopeThread *thread, Unit unit) {
    double start = thread->start * unit.scale * NANOSECONDS;
    return unit.is_time && fabs(start) < 0x1p62 ? llround(start) : ABSENT;
}

static void add_thread(Parse *parse, const ScopeThread *thread, TaskId task,
                       const StackId *stacks) {
    Builder *builder = parse->builder;
    Unit unit = unit_of(builder, thread);
    MetricId metric =
        builder_metric(builder, text_of(unit.metric), text_of(unit.unit), SHAPE_STACKS);
    int64_t samples = 0;
    int64_t clock = start_of(thread, unit);
    ARRAY_EACH (cost, thread->costs) {
        double weight = is_unweighted(thread) ? 1 : cost->weight;
        if (cost->stack == NO_ID || !(weight >= 0)) {
            builder_warn_incomplete(
                builder,
                "Samples that lack a stack or a valid weight are left out. Export it again.");
            continue;
        }
        int64_t start = clock;
        if (cost->stack == IDLE_STACK && start == ABSENT)
            continue;
        int64_t amount = cost_of(builder, metric, weight * unit.scale);
        clock = start == ABSENT ? ABSENT : builder_sum(builder, start, amount);
        if (cost->stack == IDLE_STACK)
            continue;
        StackId stack = stacks[cost->stack];
        if (stack == ROOT_STACK)
            stack = builder_named_stack(builder, text_of("(no stack)"));
        SampleId sample = builder_sample(builder, stack, task);
        builder_add_cost(builder, sample, metric, amount);
        builder_task_ran(builder, task, (Period){start, clock});
        if (start != ABSENT && parse->options.keep_times)
            builder_log_time(builder, (TimedCost){start, amount, sample, metric, TIMED_SPAN, 0});
        samples++;
    }
    /* Negative stands for unknown until every profile is in. */
    int64_t *taken = &builder_metric_at(builder, metric)->sample_count;
    *taken = *taken >= 0 && lists_every_sample(thread) ? *taken + samples : -1;
}

void speedscope_store(Parse *parse, const ScopeFile *file) {
    StackId *stacks = build_stacks(parse, file);
    IdMap uses = {0}; /* of each name and unit, less one */
    ARRAY_EACH (thread, file->threads)
        if (thread->costs.count)
            add_thread(parse, thread, add_task(parse->builder, thread, &uses), stacks);
    id_map_free(&uses);
    Profile *profile = builder_profile(parse->builder);
    if (profile->metrics.count && !profile->samples.count)
        error_set(parse->error,
                  "none of its samples has both a stack and a valid weight; export it again");
    ARRAY_EACH (metric, profile->metrics)
        metric->sample_count = MAX(metric->sample_count, 0);
    free(stacks);
}
