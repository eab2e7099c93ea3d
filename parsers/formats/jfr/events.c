#include "parsers/formats/jfr/events.h"

typedef enum {
    ONE,
    NUMBER, /* in the field */
    PERIOD, /* in ticks: the time that a sample stands for */
    SPAN,   /* in ticks, from the event's start */
} Amount;

typedef struct {
    const char *event, *metric, *unit;
    Amount amount;
    const char *field;
} Source;

#define SAMPLES "samples"
#define ALLOCATION_SAMPLE "jdk.ObjectAllocationSample"

/* In order of preference: the first of these that a recording has gives the default metric. */
static const Source SOURCES[] = {
    {"jdk.ExecutionSample", SAMPLES, SAMPLES, ONE, NULL},
    {"jdk.CPUTimeSample", CPU_TIME, UNIT_SECONDS, PERIOD, "samplingPeriod"},
    {"profiler.WallClockSample", "wall", SAMPLES, NUMBER, "samples"},
    {ALLOCATION_SAMPLE, ALLOCATED, UNIT_BYTES, NUMBER, "weight"},
    {"jdk.ObjectAllocationInNewTLAB", ALLOCATED, UNIT_BYTES, NUMBER, "tlabSize"},
    {"jdk.ObjectAllocationOutsideTLAB", ALLOCATED, UNIT_BYTES, NUMBER, "allocationSize"},
    {"profiler.LiveObject", "live", UNIT_BYTES, NUMBER, "allocationSize"},
    {"profiler.Malloc", "malloc", UNIT_BYTES, NUMBER, "size"},
    {"jdk.NativeMethodSample", "native", SAMPLES, ONE, NULL},
    {"jdk.JavaMonitorEnter", "monitor-enter", UNIT_SECONDS, SPAN, "duration"},
    {"jdk.JavaMonitorWait", "monitor-wait", UNIT_SECONDS, SPAN, "duration"},
    {"jdk.ThreadPark", "park", UNIT_SECONDS, SPAN, "duration"},
    {"profiler.NativeLock", "native-lock", UNIT_SECONDS, SPAN, "duration"},
    {"jdk.ThreadSleep", "sleep", UNIT_SECONDS, SPAN, "duration"},
    {"jdk.FileRead", "files", UNIT_SECONDS, SPAN, "duration"},
    {"jdk.FileWrite", "files", UNIT_SECONDS, SPAN, "duration"},
    {"jdk.FileForce", "files", UNIT_SECONDS, SPAN, "duration"},
    {"jdk.SocketRead", "sockets", UNIT_SECONDS, SPAN, "duration"},
    {"jdk.SocketWrite", "sockets", UNIT_SECONDS, SPAN, "duration"},
    {"jdk.GCPhasePause", "gc", UNIT_SECONDS, SPAN, "duration"},
    {"jdk.JavaExceptionThrow", "exceptions", "exceptions", ONE, NULL},
    {"jdk.Deoptimization", "deopts", "deopts", ONE, NULL},
};

/* How to read the events of one type in one chunk. */
typedef struct {
    const Source *source; /* NULL for a type that is passed over */
    MetricId metric;
    MetricId by_class; /* the same cost, with a frame for what was allocated; or NO_ID */
    uint32_t start, thread, stack, amount, class; /* fields */
    bool may_be_wall, is_allocation_sample, is_in_samples, is_exception;
} Plan;

typedef struct {
    const Plan *plan;
    TimedCost entry;
    StackId stack;
    TaskId task;
    JfrRecord record;
} Pending;

static bool has_events(const JfrChunk *chunk, uint32_t type) {
    return type != NO_ID && chunk->pools[type].events;
}

static void read_setting(JfrEvents *events, const JfrChunk *chunk, const JfrRecord *setting) {
    Text name = jfr_text(chunk, setting, "name", &events->scratch);
    bool is_wall = text_is(name, "wall");
    if (!is_wall && !text_is(name, "event"))
        return;
    Text value = jfr_text(chunk, setting, "value", &events->scratch);
    events->samples_wall_too |= is_wall;
    if (is_wall || !value.length || word_is_among(value, "cpu cpu-clock itimer ctimer"))
        return;
    events->sampled_event = builder_string(events->namer.parse->builder, value);
    builder_note(events->namer.parse->builder,
                 "async-profiler sampled the event '%.*s', and not the CPU's time.",
                 TEXT_ARGS(value));
}

static void read_jvm(JfrEvents *events, const JfrChunk *chunk, const JfrRecord *jvm) {
    Builder *builder = events->namer.parse->builder;
    int64_t pid = (int64_t)jvm->values[jfr_field(chunk, jvm, "pid")];
    events->namer.pid = pid > 0 ? pid : ABSENT;
    Text command = jfr_text(chunk, jvm, "javaArguments", &events->scratch);
    if (command.length)
        builder_fact(builder, "Command", command);
    events->namer.process_name = builder_string(builder, text_base_name(text_take_word(&command)));
}

/* Reads the events about the JVM, the profiler's settings and lost samples, which may come after
 * the samples. Each chunk has its own, and may be from a different recording than the chunk
 * before. */
static void read_circumstances(JfrEvents *events, const JfrChunk *chunk) {
    events->sampled_event = events->namer.process_name = 0;
    events->samples_wall_too = false;
    events->namer.pid = ABSENT;
    uint32_t setting = jfr_type_named(&chunk->types, "jdk.ActiveSetting");
    uint32_t jvm = jfr_type_named(&chunk->types, "jdk.JVMInformation");
    uint32_t loss = jfr_type_named(&chunk->types, "jdk.CPUTimeSamplesLost");
    JfrCursor rest = chunk->body;
    JfrCursor event;
    for (uint32_t type; jfr_next_event(chunk, &rest, &type, &event);) {
        if (type == NO_ID || (type != setting && type != jvm && type != loss))
            continue;
        JfrRecord record;
        jfr_take_record(&chunk->types, type, &event, &record);
        if (type == setting)
            read_setting(events, chunk, &record);
        else if (type == jvm)
            read_jvm(events, chunk, &record);
        else
            events->lost_samples +=
                (uint32_t)record.values[jfr_field(chunk, &record, "lostSamples")];
    }
}

static MetricId add_metric(JfrEvents *events, Text name, const char *unit) {
    return builder_metric(events->namer.parse->builder, name, text_of(unit), SHAPE_STACKS);
}

static Plan plan_for(JfrEvents *events, const JfrTypes *types, uint32_t type, size_t rank) {
    Profile *profile = builder_profile(events->namer.parse->builder);
    const Source *source = &SOURCES[rank];
    Text name = !rank && events->sampled_event ? profile_text(profile, events->sampled_event)
                                               : text_of(source->metric);
    uint32_t sampled_thread = jfr_field_named(types, type, "sampledThread");
    Plan plan = {
        .source = source,
        .metric = add_metric(events, name, source->unit),
        .by_class = NO_ID,
        .start = jfr_field_named(types, type, "startTime"),
        .thread = sampled_thread != JFR_NO_FIELD ? sampled_thread
                                                 : jfr_field_named(types, type, "eventThread"),
        .stack = jfr_field_named(types, type, "stackTrace"),
        .amount = jfr_field_named(types, type, source->field),
        .class = jfr_field_named(types, type, "objectClass"),
        .may_be_wall = !rank && events->samples_wall_too,
        .is_exception = strcmp(source->metric, "exceptions") == 0,
        .is_in_samples = strcmp(source->unit, SAMPLES) == 0,
        .is_allocation_sample = strcmp(source->event, ALLOCATION_SAMPLE) == 0,
    };
    if (text_is(name, ALLOCATED))
        plan.by_class = add_metric(events, text_of("classes"), UNIT_BYTES);
    if (!events->default_rank || rank + 1 < events->default_rank) {
        events->default_rank = rank + 1;
        profile->default_metric = plan.metric;
    }
    return plan;
}

/* TLAB events are skipped if there are allocation samples, which measure the same bytes. */
static Plan *make_plans(JfrEvents *events, const JfrChunk *chunk) {
    Plan *plans = NEW(Plan, chunk->types.types.count);
    uint32_t sample = jfr_type_named(&chunk->types, ALLOCATION_SAMPLE);
    for (size_t rank = 0; rank < COUNT_OF(SOURCES); rank++) {
        uint32_t type = jfr_type_named(&chunk->types, SOURCES[rank].event);
        bool is_repeat = type != sample && has_events(chunk, sample) &&
                         strcmp(SOURCES[rank].metric, ALLOCATED) == 0;
        if (has_events(chunk, type) && !is_repeat)
            plans[type] = plan_for(events, &chunk->types, type, rank);
    }
    return plans;
}

/* ABSENT past a century or so. */
static int64_t nanoseconds_of(const JfrChunk *chunk, uint64_t ticks) {
    double time = (double)(int64_t)ticks * chunk->tick;
    return fabs(time) < 0x1p62 ? (int64_t)time : ABSENT;
}

static int64_t cost_of(const JfrChunk *chunk, const Plan *plan, const JfrRecord *event) {
    uint64_t number = event->values[plan->amount];
    if (plan->source->amount == ONE)
        return 1;
    return plan->source->amount == NUMBER ? (int64_t)number : nanoseconds_of(chunk, number);
}

/* A GC pause has a name in place of a stack. NO_ID if the event's stack is missing. */
static StackId stack_of(JfrEvents *events, const Plan *plan, const JfrRecord *event) {
    Builder *builder = events->namer.parse->builder;
    StackId stack = jfr_stack(&events->namer, event, plan->stack);
    if (stack == NO_ID && event->values[plan->stack])
        return NO_ID;
    if (stack != NO_ID && stack != ROOT_STACK)
        return stack;
    Text name = jfr_text(events->namer.chunk, event, "name", &events->scratch);
    return builder_named_stack(builder, name.length ? name : text_of("(no stack)"));
}

/* When async-profiler takes both CPU and wall-clock samples, only the thread state tells them
 * apart. */
static MetricId metric_of(JfrEvents *events, const Plan *plan, const JfrRecord *event) {
    if (!plan->may_be_wall ||
        text_is(jfr_text(events->namer.chunk, event, "state", &events->scratch), "STATE_DEFAULT"))
        return plan->metric;
    return add_metric(events, text_of("wall"), SAMPLES);
}

static SampleId sample_of(JfrEvents *events, StackId stack, TaskId task) {
    SampleId sample = id_map_get(&events->samples, id_pair(stack, task));
    if (sample == NO_ID) {
        sample = builder_new_sample(events->namer.parse->builder, stack, task);
        id_map_set(&events->samples, id_pair(stack, task), sample);
    }
    return sample;
}

static void count_sample(JfrEvents *events, const Plan *plan, TimedCost entry) {
    Parse *parse = events->namer.parse;
    int64_t count = plan->is_in_samples ? entry.cost : 1;
    Metric *metric = builder_metric_at(parse->builder, entry.metric);
    parse_add_timed(parse, entry);
    if (plan->source->amount != SPAN)
        metric->sample_count = builder_sum(parse->builder, metric->sample_count, count);
    if (parse->options.keep_counts)
        builder_add_count(parse->builder, entry.sample, entry.metric, count);
}

/* Sums the weights of each thread's first allocation sample. Also adds the event to `by_class`,
 * with a frame for the allocated class. */
static void add_allocation(JfrEvents *events, const Pending *event) {
    Builder *builder = events->namer.parse->builder;
    size_t known_tasks = events->allocating_tasks.count;
    if (event->plan->is_allocation_sample &&
        id_map_number(&events->allocating_tasks, event->task) == known_tasks)
        events->first_allocations =
            builder_sum(builder, events->first_allocations, event->entry.cost);
    FrameId class = jfr_allocation_frame(&events->namer, &event->record, event->plan->class);
    TimedCost entry = event->entry;
    entry.sample = sample_of(events, builder_stack(builder, event->stack, class), event->task);
    entry.metric = event->plan->by_class;
    count_sample(events, event->plan, entry);
}

/* An Error gets one event from Throwable's constructor, and another from its own. */
static bool repeats_an_error(const Profile *profile, const Pending *event) {
    if (!event->plan->is_exception)
        return false;
    const Function *leaf = profile_function_of(profile, profile->stacks.items[event->stack].frame);
    return text_is(profile_text(profile, leaf->symbol), "java.lang.Error.<init>");
}

/* Each step looks into a large table. A separate loop for each lets the cache misses overlap. */
static void add_batch(JfrEvents *events, Pending *batch, size_t count) {
    const Profile *profile = builder_profile(events->namer.parse->builder);
    Pending *end = batch + count;
    for (const Pending *event = batch; event < end; event++)
        __builtin_prefetch(jfr_constant(events->namer.chunk, &event->record, event->plan->stack));
    for (Pending *event = batch; event < end; event++) {
        event->stack = stack_of(events, event->plan, &event->record);
        event->task = jfr_task(&events->namer, &event->record, event->plan->thread);
        __builtin_prefetch(id_map_place(&events->samples, id_pair(event->stack, event->task)));
    }
    for (Pending *event = batch; event < end; event++)
        event->entry.sample = id_map_get(&events->samples, id_pair(event->stack, event->task));
    for (const Pending *event = batch; event < end; event++) {
        const Column *costs = &profile->metrics.items[event->entry.metric].self;
        if (event->entry.sample < costs->count) {
            __builtin_prefetch(&costs->items[event->entry.sample]);
            __builtin_prefetch(&profile->samples.items[event->entry.sample]);
        }
    }
    for (Pending *event = batch; event < end; event++) {
        events->stackless += event->stack == NO_ID;
        if (event->stack == NO_ID || repeats_an_error(profile, event))
            continue;
        if (event->entry.sample == NO_ID)
            event->entry.sample = sample_of(events, event->stack, event->task);
        count_sample(events, event->plan, event->entry);
        if (event->plan->by_class != NO_ID)
            add_allocation(events, event);
    }
}

/* False if its figures are impossible. */
static bool read_cost(JfrEvents *events, Pending *event) {
    const JfrChunk *chunk = events->namer.chunk;
    const Plan *plan = event->plan;
    int64_t time =
        nanoseconds_of(chunk, event->record.values[plan->start] - (uint64_t)chunk->start_ticks);
    if (time == ABSENT)
        return false;
    event->entry = (TimedCost){.time = chunk->start_time + time,
                               .cost = cost_of(chunk, plan, &event->record),
                               .metric = metric_of(events, plan, &event->record),
                               .kind = plan->source->amount == SPAN ? TIMED_SPAN : TIMED_INSTANT};
    return event->entry.cost >= 0;
}

void jfr_add_events(JfrEvents *events, JfrChunk *chunk) {
    enum { BATCH = 48 };
    jfr_namer_enter(&events->namer, chunk);
    read_circumstances(events, chunk);
    Plan *plans = make_plans(events, chunk);
    Pending batch[BATCH];
    size_t count = 0;
    JfrCursor rest = chunk->body;
    JfrCursor bytes;
    for (uint32_t type; jfr_next_event(chunk, &rest, &type, &bytes);) {
        if (type == NO_ID || !plans[type].source)
            continue;
        batch[count].plan = &plans[type];
        jfr_take_record(&chunk->types, type, &bytes, &batch[count].record);
        if (bytes.failed || !read_cost(events, &batch[count])) {
            chunk->is_damaged = true;
        } else if (++count == BATCH) {
            add_batch(events, batch, count);
            count = 0;
        }
    }
    add_batch(events, batch, count);
    free(plans);
}
