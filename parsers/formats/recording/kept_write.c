#include "parsers/formats/recording/kept.h"

#include "parsers/formats/recording/writer.h"

typedef struct {
    RecordingWriter *writer;
    const Profile *profile;
} Keeper;

static void add_string(Keeper keeper, StringId id) {
    writer_text(keeper.writer, profile_text(keeper.profile, id));
}

static void add_name(Keeper keeper, const KeptNames *names, size_t value) {
    writer_text(keeper.writer, text_of(names->items[value]));
}

/* These come first, so that a cut file still has its warnings. */
static void write_words(Keeper keeper) {
    const Profile *profile = keeper.profile;
    ARRAY_EACH (note, profile->notes) {
        writer_line(keeper.writer, "note");
        add_name(keeper, &KEPT_SEVERITIES, note->severity);
        add_string(keeper, note->text);
    }
    ARRAY_EACH (fact, profile->facts) {
        writer_line(keeper.writer, "fact");
        add_string(keeper, fact->name);
        add_string(keeper, fact->value);
    }
    for (StringId id = 0; id < profile->planned_units.texts.count; id++) {
        writer_line(keeper.writer, "planned");
        writer_text(keeper.writer, string_pool_text(&profile->planned_units, id));
    }
}

static void write_metrics(Keeper keeper) {
    const Profile *profile = keeper.profile;
    ARRAY_EACH (metric, profile->metrics) {
        writer_line(keeper.writer, "metric");
        add_string(keeper, metric->name);
        add_string(keeper, metric->unit);
        add_name(keeper, &KEPT_SHAPES, metric->shape);
        add_name(keeper, &KEPT_BUILDS, metric->build);
        WRITE_NUMBERS(keeper.writer, metric == &profile->metrics.items[profile->default_metric],
                      metric->omits_rows);
    }
}

static void write_code(Keeper keeper) {
    const Profile *profile = keeper.profile;
    ARRAY_EACH (function, profile->functions) {
        writer_line(keeper.writer, "function");
        const StringId strings[] = {
            function->name,      function->symbol == function->name ? 0 : function->symbol,
            function->full_name, function->module,
            function->file,      function->phase};
        for (size_t i = 0; i < COUNT_OF(strings); i++)
            add_string(keeper, strings[i]);
        WRITE_NUMBERS(keeper.writer, function->line, function->variant);
        kept_write_flags(keeper.writer, function->flags);
    }
    for (StackId id = 1; id < profile->stacks.count; id++) {
        Stack stack = profile->stacks.items[id];
        writer_line(keeper.writer, "stack");
        WRITE_NUMBERS(keeper.writer, stack.parent, profile->frames.items[stack.frame].function);
    }
    for (TaskId id = 1; id < profile->tasks.count; id++) {
        const Task *task = &profile->tasks.items[id];
        writer_line(keeper.writer, "task");
        add_string(keeper, task->name);
        WRITE_NUMBERS(keeper.writer, task->pid, task->tid, task->variant, task->period.start,
                      task->period.end);
    }
}

static void write_sample(Keeper keeper, SampleId id) {
    const Profile *profile = keeper.profile;
    Sample sample = profile->samples.items[id];
    writer_line(keeper.writer, "sample");
    WRITE_NUMBERS(keeper.writer, sample.stack, sample.task, column_get(&profile->calls, id));
    ARRAY_EACH (metric, profile->metrics)
        WRITE_NUMBERS(keeper.writer, column_get(&metric->self, id));
    for (MetricId metric = 0; metric < profile->metrics.count; metric++) {
        const Printed *printed = metric_printed(&profile->metrics.items[metric], id);
        if (!printed)
            continue;
        writer_line(keeper.writer, "printed");
        WRITE_NUMBERS(keeper.writer, id, metric, printed->total, printed->rows);
    }
}

static void write_figures(Keeper keeper) {
    const Profile *profile = keeper.profile;
    for (SampleId id = 0; id < profile->samples.count; id++)
        write_sample(keeper, id);
    for (ArcId id = 0; id < profile->arcs.count; id++) {
        Arc arc = profile->arcs.items[id];
        writer_line(keeper.writer, "arc");
        WRITE_NUMBERS(keeper.writer, profile->frames.items[arc.caller].function, arc.callee);
        ARRAY_EACH (metric, profile->metrics)
            WRITE_NUMBERS(keeper.writer, column_get(&metric->arc_self, id));
    }
    ARRAY_EACH (step, profile->timeline) {
        writer_line(keeper.writer, "step");
        WRITE_NUMBERS(keeper.writer, step->sample, step->start, step->end);
    }
    ARRAY_EACH (excerpt, profile->excerpts) {
        writer_line(keeper.writer, "excerpt");
        WRITE_NUMBERS(keeper.writer, excerpt->function == NO_ID ? ABSENT : excerpt->function,
                      excerpt->number);
        writer_text(keeper.writer, text_of(excerpt->text));
    }
}

static void write_graph(Keeper keeper) {
    const IncludeGraph *graph = &keeper.profile->includes;
    GraphWriter out = {.writer = keeper.writer, .graph = graph};
    if (graph->base) {
        writer_line(keeper.writer, "base");
        writer_text(keeper.writer, include_graph_text(graph, graph->base));
    }
    ARRAY_EACH (unit, graph->units) {
        graph_write_unit(&out, unit);
        writer_line(keeper.writer, "unit");
        WRITE_NUMBERS(keeper.writer, unit->task, unit->step);
    }
    graph_writer_free(&out);
}

/* Returns 0, or the errno of why some are missing. */
static int write_times(Keeper keeper) {
    TimeReader reader = time_log_read(&keeper.profile->times);
    int64_t previous = 0;
    for (TimedCost entry; time_log_next(&reader, &entry); previous = entry.time) {
        writer_line(keeper.writer, "time");
        add_name(keeper, &KEPT_TIMES, entry.kind);
        WRITE_NUMBERS(keeper.writer, entry.sample, entry.metric,
                      (int64_t)((uint64_t)entry.time - (uint64_t)previous), entry.cost);
    }
    return time_log_close(&reader);
}

static bool can_keep(const Profile *profile, Error *error) {
    ARRAY_EACH (metric, profile->metrics)
        if (!metric->build || metric->build == BUILD_PROCESSES)
            return error_set(error, "only a build's profile is kept as a recording; keep this "
                                    "file as it is, or use --output pprof");
    return true;
}

bool kept_write(const Profile *profile, int descriptor, Error *error) {
    if (!can_keep(profile, error))
        return false;
    Keeper keeper = {writer_create(descriptor), profile};
    writer_sign(keeper.writer);
    writer_line(keeper.writer, "kept");
    writer_text(keeper.writer, text_of(profile->format));
    add_name(keeper, &KEPT_CLOCKS, profile->times.clock);
    write_words(keeper);
    write_metrics(keeper);
    write_code(keeper);
    write_figures(keeper);
    write_graph(keeper);
    int lost = write_times(keeper);
    if (!lost)
        writer_line(keeper.writer, "end");
    int failure = writer_finish(keeper.writer);
    return (!lost && !failure) ||
           error_set(error, "cannot write the recording: %s", strerror(lost ? lost : failure));
}
