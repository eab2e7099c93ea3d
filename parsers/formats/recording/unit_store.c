/* Stores what the compilers did as one more metric, whose tasks are their processes. */
#include "parsers/formats/recording/unit_log.h"

#include "parsers/shared/paths.h"

static void name_files(IncludeGraph *graph, Text base) {
    graph->base = include_graph_intern(graph, base);
    ARRAY_EACH (file, graph->files) {
        Text path = include_graph_text(graph, file->path);
        bool is_far =
            file->is_system && (path_is_system_header(path) || !path_is_within(path, base));
        file->name = is_far ? file->path : include_graph_intern(graph, path_relative(path, base));
    }
}

static FrameId add_event(Builder *builder, LoggedEvent event, Buffer *name) {
    const Profile *profile = builder_profile(builder);
    Function function = {.phase = event.phase, .line = event.line, .flags = event.flags};
    if (event.file != NO_ID) {
        function.file = builder_string(builder, include_graph_name(&profile->includes, event.file));
        if (event.flags & FUNCTION_HEADER && profile->includes.files.items[event.file].is_system)
            function.flags |= FUNCTION_SYSTEM;
    }
    StringId detail = event.detail ? event.detail : function.file;
    buffer_clear(name);
    buffer_printf(name, "%s%s%s", profile_string(profile, event.phase), detail ? ": " : "",
                  profile_string(profile, detail));
    function.name = builder_string(builder, buffer_text(name));
    return builder_entry(builder, builder_function(builder, &function));
}

/* By nest. Free the result. */
static StackId *add_stacks(const UnitLog *log, Builder *builder) {
    FrameId *frames = NEW(FrameId, log->events.count);
    Buffer name = {0};
    for (size_t i = 0; i < log->events.count; i++)
        frames[i] = add_event(builder, log->events.items[i], &name);
    StackId *stacks = NEW(StackId, log->nests.count + 1);
    for (size_t i = 0; i < log->nests.count; i++)
        stacks[i + 1] = builder_stack(builder, stacks[log->nests.items[i].parent],
                                      frames[log->nests.items[i].frame]);
    buffer_free(&name);
    free(frames);
    return stacks;
}

static void add_costs(const UnitLog *log, Builder *builder, MetricId metric) {
    const Profile *profile = builder_profile(builder);
    StackId *stacks = add_stacks(log, builder);
    size_t next = 0;
    ARRAY_EACH (unit, log->units) {
        TaskId task = profile->samples.items[unit->process].task;
        for (; next < unit->costs_end; next++) {
            LoggedCost cost = log->costs.items[next];
            SampleId sample = builder_new_sample(builder, stacks[cost.nest], task);
            builder_add_cost(builder, sample, metric, cost.cpu);
            builder_add_calls(builder, sample, cost.calls == NO_ID ? ABSENT : cost.calls);
        }
    }
    free(stacks);
}

static void join_graph_to_steps(const UnitLog *log, Builder *builder) {
    Profile *profile = builder_profile(builder);
    const ProcessLog *processes = log->processes;
    int64_t *step_cpu = NEW(int64_t, processes->processes.count);
    ARRAY_EACH (process, processes->processes)
        step_cpu[process->step] = builder_sum(builder, step_cpu[process->step], process->facts.cpu);
    ARRAY_EACH (logged, log->units) {
        if (logged->in_graph == NO_ID)
            continue;
        CompiledUnit *unit = &profile->includes.units.items[logged->in_graph];
        unit->task = profile->samples.items[logged->process].task;
        unit->step_cpu = step_cpu[processes->processes.items[logged->process].step];
    }
    free(step_cpu);
}

static void warn_of_guesses(const UnitLog *log, Builder *builder, MetricId metric) {
    static const char *const CAUSES[BASIS_COUNT] = {
        [BASIS_UNKNOWN_COMPILER] = "is no GCC 9 to 16 for x86-64 with plugin support",
        [BASIS_FAILED_CHECK] = "gave samples that failed a check",
        [BASIS_NO_TRACE] = "could not be asked for its trace",
    };
    const Profile *profile = builder_profile(builder);
    for (UnitBasis basis = BASIS_UNKNOWN_COMPILER; basis < BASIS_COUNT; basis++) {
        size_t count = 0;
        StringId program = 0;
        ARRAY_EACH (unit, log->units)
            if (unit->basis == basis && !count++)
                program = unit->program;
        if (!count)
            continue;
        builder_metric_at(builder, metric)->amounts_estimated = true;
        builder_warn(
            builder,
            "Header times are estimated (~) from file sizes in %zu of %zu compiles: %.100s "
            "%s. Check a saving with --try.",
            count, log->units.count,
            text_base_name(include_graph_text(&profile->includes, program)).start, CAUSES[basis]);
    }
}

static void note_method(const UnitLog *log, Builder *builder, MetricId metric) {
    size_t without_graph = 0;
    ARRAY_EACH (unit, log->units) {
        builder_metric_at(builder, metric)->omits_rows |= unit->basis == BASIS_TRACED;
        without_graph +=
            unit->in_graph == NO_ID && log->processes->processes.items[unit->process].facts.unit;
    }
    if (without_graph)
        builder_note(builder,
                     "The includes of %zu compile%s are not known, since the files were gone or "
                     "out of reach when it ended.",
                     without_graph, without_graph == 1 ? "" : "s");
}

void unit_log_store(const UnitLog *log) {
    if (!log->units.count)
        return;
    Builder *builder = log->processes->parse->builder;
    name_files(&builder_profile(builder)->includes, log->processes->base);
    MetricId metric =
        builder_metric(builder, text_of(METRIC_COMPILE), text_of(UNIT_SECONDS), SHAPE_STACKS);
    builder_metric_at(builder, metric)->build = BUILD_TRACE;
    if (error_is_set(log->processes->parse->error))
        return;
    add_costs(log, builder, metric);
    join_graph_to_steps(log, builder);
    warn_of_guesses(log, builder, metric);
    note_method(log, builder, metric);
}
