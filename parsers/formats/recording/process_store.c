/* Stores the tree of processes as stacks, with a task and an interval for each process. */
#include "parsers/formats/recording/process_log.h"

typedef struct {
    ProcessLog *log;
    Builder *builder;
    MetricId cpu, wall, waiting;
    Buffer name;
} Store;

/* A time in which a process had no child running. */
typedef struct {
    Period period;
    uint32_t process;
} Stretch;

typedef ARRAY(Stretch) Stretches;

static const char *kind_name(WorkKind kind) {
    if (work_is_compile(kind) || kind == WORK_PREPROCESS || kind == WORK_DRIVER)
        return "compile";
    if (kind == WORK_LINK || kind == WORK_ARCHIVE)
        return kind == WORK_LINK ? "link" : "archive";
    return "other";
}

static FunctionId add_function(Store *store, const LoggedProcess *process) {
    static const uint32_t FLAGS[] = {
        [PLACE_PART] = FUNCTION_PART, [PLACE_WRAPPER] = FUNCTION_WRAPPER};
    const LoggedProcess *step = &store->log->processes.items[process->step];
    process_log_name(store->log, process, &store->name);
    Function function = {
        .name = builder_string(store->builder, buffer_text(&store->name)),
        .phase = builder_string(store->builder, text_of(kind_name(step->kind))),
        .variant = process->placement,
        .flags = FUNCTION_COMMAND | FLAGS[process->placement] | process->facts.flags,
    };
    /* Any file of one name is the same step, whichever program compiled it. */
    if (process->placement == PLACE_STEP && work_is_compile(process->kind) && !process->title)
        function.file = function.name;
    return builder_function(store->builder, &function);
}

/* A sequel is the same process after an exec. It needs its own task even if its name is the
 * same. */
static TaskId add_task(Builder *builder, const LoggedProcess *process, TaskId parent) {
    Task task = {.name = process->program,
                 .pid = process->pid,
                 .tid = process->pid,
                 .variant = process->id + 1,
                 .parent = parent,
                 .period = {process->start, process->end}};
    size_t next = builder_profile(builder)->tasks.count;
    if (builder_task(builder, &task) == next)
        return (TaskId)next;
    task.variant = (uint32_t)(UINT32_MAX - next);
    return builder_task(builder, &task);
}

/* Its sample and its interval get the process's own number. */
static void add_process(Store *store, uint32_t id) {
    LoggedProcess *process = &store->log->processes.items[id];
    const LoggedProcess *step = &store->log->processes.items[process->step];
    Builder *builder = store->builder;
    Profile *profile = builder_profile(builder);
    FunctionId function = add_function(store, process);
    if (work_is_compile(step->kind) && step == process) {
        process_log_target(store->log, process, &store->name);
        process->facts.unit = profile->functions.items[function].name;
        process->facts.target = builder_string(builder, buffer_text(&store->name));
    } else if (work_is_compile(step->kind)) {
        process->facts.unit = step->facts.unit;
        process->facts.target = step->facts.target;
    }
    TaskId parent = process->parent == NO_ID ? 0 : profile->samples.items[process->parent].task;
    if (process->facts.flags & FUNCTION_SEQUEL)
        parent = profile->tasks.items[parent].parent;
    TaskId task = add_task(builder, process, parent);
    builder_process(builder, task, process->facts);
    StackId above =
        process->above == NO_ID ? ROOT_STACK : profile->samples.items[process->above].stack;
    SampleId sample = builder_new_sample(
        builder, builder_stack(builder, above, builder_entry(builder, function)), task);
    builder_add_calls(builder, sample, 1);
    builder_add_cost(builder, sample, store->cpu, process->facts.cpu);
    builder_add_cost(builder, sample, store->waiting, MAX(process->facts.waiting, 0));
    ARRAY_PUSH(profile->timeline,
               (Interval){process->start, process->end, sample, process->parent});
}

static void log_spread(const Store *store, SampleId sample, MetricId metric, int64_t cost,
                       Period period) {
    if (store->log->parse->options.keep_times)
        builder_log_time(store->builder, (TimedCost){period.start, cost, sample, metric,
                                                     TIMED_SPREAD, period.end - period.start});
}

/* A process waits for a core when it has work, so its waiting is spread as its CPU time is. */
static void log_use(const Store *store, CpuReading *last, CpuReading next) {
    const LoggedProcess *process = &store->log->processes.items[next.process];
    int64_t cpu = process->facts.cpu;
    int64_t waiting = MAX(process->facts.waiting, 0);
    next.time = MAX(last->time, MIN(next.time, process->end));
    Period period = {last->time, next.time};
    log_spread(store, next.process, store->cpu, next.cpu - last->cpu, period);
    int64_t waited = last->cpu ? amount_share(waiting, last->cpu, cpu) : 0;
    if (next.cpu > last->cpu || !cpu)
        log_spread(store, next.process, store->waiting,
                   amount_share(waiting, next.cpu, cpu) - waited, period);
    *last = next;
}

static void log_cpu_times(const Store *store) {
    const ProcessLog *log = store->log;
    CpuReading *last = NEW(CpuReading, log->processes.count);
    for (uint32_t id = 0; id < log->processes.count; id++)
        last[id].time = log->processes.items[id].start;
    ARRAY_EACH (reading, log->readings)
        if (reading->cpu)
            log_use(store, &last[reading->process], *reading);
    for (uint32_t id = 0; id < log->processes.count; id++) {
        const LoggedProcess *process = &log->processes.items[id];
        log_use(store, &last[id], (CpuReading){process->end, process->facts.cpu, id});
    }
    free(last);
}

static Stretches find_stretches(const ProcessLog *log) {
    Stretches stretches = {0};
    const LoggedProcess *processes = log->processes.items;
    int64_t *alone_from = NEW(int64_t, log->processes.count);
    for (uint32_t id = 0; id < log->processes.count; id++) {
        uint32_t parent = processes[id].parent;
        alone_from[id] = processes[id].start;
        if (parent == NO_ID)
            continue;
        Period gap = {alone_from[parent], MIN(processes[id].start, processes[parent].end)};
        if (gap.start < gap.end)
            ARRAY_PUSH(stretches, (Stretch){gap, parent});
        alone_from[parent] = MAX(alone_from[parent], processes[id].end);
    }
    for (uint32_t id = 0; id < log->processes.count; id++)
        ARRAY_PUSH(stretches,
                   (Stretch){{MIN(alone_from[id], processes[id].end), processes[id].end}, id});
    free(alone_from);
    return stretches;
}

/* Where the parts of a step overlap, as under gcc -pipe, they share the time that it took. */
static void add_wall_times(const Store *store) {
    const LoggedProcess *processes = store->log->processes.items;
    Stretches stretches = find_stretches(store->log);
    int64_t *summed = NEW(int64_t, store->log->processes.count);
    Period *spans = NEW(Period, store->log->processes.count);
    for (uint32_t id = 0; id < store->log->processes.count; id++) {
        spans[id] = NO_PERIOD;
        period_widen(&spans[processes[id].step], (Period){processes[id].start, processes[id].end});
    }
    ARRAY_EACH (stretch, stretches) {
        int64_t *sum = &summed[processes[stretch->process].step];
        *sum = builder_sum(store->builder, *sum, stretch->period.end - stretch->period.start);
    }
    ARRAY_EACH (stretch, stretches) {
        uint32_t step = processes[stretch->process].step;
        int64_t cost =
            amount_share(stretch->period.end - stretch->period.start,
                         MIN(spans[step].end - spans[step].start, summed[step]), summed[step]);
        builder_add_cost(store->builder, stretch->process, store->wall, cost);
        log_spread(store, stretch->process, store->wall, cost, stretch->period);
    }
    free(spans);
    free(summed);
    ARRAY_FREE(stretches);
}

/* The kernel's total for the command includes what ran below the untraced processes. */
static void add_untraced_cpu(const Store *store) {
    Builder *builder = store->builder;
    int64_t lifetimes = 0;
    ARRAY_EACH (process, store->log->processes)
        if (process->facts.flags & FUNCTION_UNTRACED)
            lifetimes = builder_sum(builder, lifetimes, process->end - process->start);
    int64_t rest = MAX(store->log->total_cpu, 0) - builder_metric_at(builder, store->cpu)->sum;
    if (lifetimes <= 0 || rest <= 0)
        return;
    Function function = {.name = builder_string(builder, text_of("(not traced)")),
                         .phase = builder_string(builder, text_of(kind_name(WORK_OTHER)))};
    FrameId frame = builder_entry(builder, builder_function(builder, &function));
    SampleId sample = builder_new_sample(
        builder, builder_stack(builder, builder_profile(builder)->samples.items[0].stack, frame),
        0);
    ARRAY_EACH (process, store->log->processes) {
        if (!(process->facts.flags & FUNCTION_UNTRACED))
            continue;
        int64_t cost = amount_share(rest, process->end - process->start, lifetimes);
        builder_add_cost(builder, sample, store->cpu, cost);
        log_spread(store, sample, store->cpu, cost, (Period){process->start, process->end});
    }
}

static MetricId add_metric(Builder *builder, const char *name) {
    MetricId id = builder_metric(builder, text_of(name), text_of(UNIT_SECONDS), SHAPE_STACKS);
    builder_metric_at(builder, id)->build = BUILD_PROCESSES;
    return id;
}

void process_log_store(ProcessLog *log) {
    Builder *builder = log->parse->builder;
    Store store = {.log = log, .builder = builder};
    store.cpu = add_metric(builder, METRIC_CPU);
    store.wall = add_metric(builder, METRIC_WALL);
    store.waiting = add_metric(builder, METRIC_WAITING);
    for (uint32_t id = 0; id < log->processes.count; id++)
        add_process(&store, id);
    if (log->parse->options.keep_times)
        log_cpu_times(&store);
    add_wall_times(&store);
    add_untraced_cpu(&store);
    buffer_free(&store.name);
}
