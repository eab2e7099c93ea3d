/* Adds each thread's samples and allocations to the profile. */
#include "parsers/formats/firefox/frames.h"

#include "parsers/shared/unnamed.h"

enum { NEWEST_VERSION = 75 };
#define CPU_METRIC "cpu-time"
#define PER_MILLISECOND 1e6

/* A column of costs. */
typedef struct {
    MetricId metric; /* NO_ID when the table has none */
    double scale;    /* to the steps that the metric is stored in */
} Weights;

/* What the samples of one stack add up to. */
typedef struct {
    double weights[2]; /* [1] sums the negative weights, such as frees */
    double cpu;
    uint32_t samples;
    SampleId sample;
} Sum;

typedef struct {
    FirefoxNamer namer;
    ARRAY(Sum) sums; /* by row of the stack table. All are zero between tables */
    ARRAY(uint32_t) summed_rows;
    TaskId task;
    double clock_offset; /* from the first process's clock to this thread's, in milliseconds */
    size_t nameless_threads;
} Store;

static Weights weights_in(Builder *builder, const char *name, const char *unit, double scale) {
    return (Weights){builder_metric(builder, text_of(name), text_of(unit), SHAPE_STACKS), scale};
}

static Weights main_weights(const Store *store, const Table *table, TableKind kind) {
    Builder *builder = store->namer.parse->builder;
    Text type = firefox_text(store->namer.file, table->weight_type);
    if (kind != TABLE_SAMPLES)
        return weights_in(builder,
                          kind == TABLE_SCRIPT_ALLOCATIONS ? "js-allocated" : "native-heap",
                          UNIT_BYTES, 1);
    if (text_is(type, "tracing-ms"))
        return weights_in(builder, "time", UNIT_SECONDS, PER_MILLISECOND);
    return text_is(type, "bytes") ? weights_in(builder, "bytes", UNIT_BYTES, 1)
                                  : weights_in(builder, "samples", "samples", 1);
}

static Weights cpu_weights(const Store *store, const Table *table) {
    Builder *builder = store->namer.parse->builder;
    Text unit = firefox_text(store->namer.file, store->namer.file->cpu_unit);
    if (!table->columns[COLUMN_CPU].count || !unit.length)
        return (Weights){NO_ID, 0};
    if (text_is(unit, "ns") || text_is(unit, "\xc2\xb5s"))
        return weights_in(builder, CPU_METRIC, UNIT_SECONDS, text_is(unit, "ns") ? 1 : 1e3);
    return weights_in(builder, "cycles", "cycles", 1);
}

static uint32_t stack_row(Store *store, const Table *table, size_t row) {
    uint32_t stack = table_index(table, COLUMN_STACK, row);
    store->namer.bad_indexes += stack != NO_ID && stack >= store->namer.stack_count;
    return (uint32_t)MIN(stack, store->namer.stack_count);
}

/* In the metric's own steps, so that sums are exact. */
static double weight_at(const Table *table, size_t row, Weights weights) {
    double weight = table_cell(table, COLUMN_WEIGHT, row);
    return rint((isnan(weight) ? 1 : weight) * weights.scale);
}

/* The first sample's CPU time is dropped: it was spent before sampling of the thread began. */
static double cpu_at(const Table *table, size_t row, Weights weights) {
    double cpu = table_cell(table, COLUMN_CPU, row);
    return row && cpu > 0 ? rint(cpu * weights.scale) : 0;
}

static int64_t stored(Builder *builder, double steps) {
    return fabs(steps) < 0x1p62 ? (int64_t)steps : builder_overflow(builder);
}

static int compare_rows(const void *a, const void *b) {
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* A separate loop lets the cache misses of these lookups overlap. */
static void sum_by_stack(Store *store, const Table *table, Weights main, Weights cpu) {
    ARRAY_FILL_TO(store->sums, store->namer.stack_count + 1, (Sum){0});
    store->summed_rows.count = 0;
    for (size_t row = 0; row < table->columns[COLUMN_STACK].count; row++) {
        uint32_t stack = stack_row(store, table, row);
        Sum *sum = &store->sums.items[stack];
        if (!sum->samples++)
            ARRAY_PUSH(store->summed_rows, stack);
        double weight = weight_at(table, row, main);
        sum->weights[weight < 0] += weight;
        sum->cpu += cpu_at(table, row, cpu);
    }
    ARRAY_SORT(store->summed_rows, compare_rows);
}

static void log_time(Store *store, Weights weights, SampleId sample, double steps, int64_t time) {
    Builder *builder = store->namer.parse->builder;
    builder_log_time(builder, (TimedCost){time, stored(builder, steps), sample, weights.metric,
                                          TIMED_INSTANT, 0});
}

static void add_times(Store *store, const Table *table, Weights main, Weights cpu) {
    bool has_deltas = table->columns[COLUMN_TIME_DELTA].count;
    Period period = NO_PERIOD;
    double time = 0;
    for (size_t row = 0; row < table->columns[COLUMN_STACK].count; row++) {
        time = has_deltas ? time + table_cell(table, COLUMN_TIME_DELTA, row)
                          : table_cell(table, COLUMN_TIME, row);
        double exact = rint((time + store->clock_offset) * PER_MILLISECOND);
        if (!(fabs(exact) < 0x1p62))
            continue;
        period_widen(&period, (Period){(int64_t)exact, (int64_t)exact});
        if (!store->namer.parse->options.keep_times)
            continue;
        SampleId sample = store->sums.items[stack_row(store, table, row)].sample;
        log_time(store, main, sample, weight_at(table, row, main), (int64_t)exact);
        if (cpu_at(table, row, cpu) > 0)
            log_time(store, cpu, sample, cpu_at(table, row, cpu), (int64_t)exact);
    }
    builder_task_ran(store->namer.parse->builder, store->task, period);
}

static void add_table(Store *store, const Table *table, TableKind kind) {
    Builder *builder = store->namer.parse->builder;
    Weights main = main_weights(store, table, kind);
    Weights cpu = cpu_weights(store, table);
    sum_by_stack(store, table, main, cpu);
    ARRAY_EACH (row, store->summed_rows) {
        Sum *sum = &store->sums.items[*row];
        StackId stack = firefox_sampled_stack(&store->namer, *row, sum->samples);
        sum->sample = builder_sample(builder, stack, store->task);
        for (size_t i = 0; i < COUNT_OF(sum->weights); i++)
            builder_add_cost(builder, sum->sample, main.metric, stored(builder, sum->weights[i]));
        if (sum->cpu > 0)
            builder_add_cost(builder, sum->sample, cpu.metric, stored(builder, sum->cpu));
    }
    add_times(store, table, main, cpu);
    ARRAY_EACH (row, store->summed_rows)
        store->sums.items[*row] = (Sum){0};
}

/* samply writes 410.1 for the second process or thread with id 410, as after an exec. */
static int64_t read_id(const FirefoxFile *file, StringId spelled, uint32_t *reuses) {
    Text rest = firefox_text(file, spelled);
    int64_t id = 0;
    int64_t count = 0;
    if (!text_to_digits(text_take_until(&rest, '.'), &id))
        return ABSENT;
    *reuses = text_to_digits(rest, &count) ? (uint32_t)count : 0;
    return id;
}

static TaskId add_task(const Store *store, const Holder *thread) {
    const FirefoxFile *file = store->namer.file;
    Builder *builder = store->namer.parse->builder;
    Task task = task_named(builder_string(builder, firefox_text(file, thread->name)));
    task.process_name = builder_string(builder, firefox_text(file, thread->process_name));
    task.tid = read_id(file, thread->tid, &(uint32_t){0});
    task.pid = read_id(file, thread->pid, &task.variant);
    return builder_task(builder, &task);
}

static void add_thread(Store *store, Holder *thread) {
    const FirefoxFile *file = store->namer.file;
    double offset =
        file->holders.items[thread->parent].start_time - file->holders.items[file->root].start_time;
    store->clock_offset = isnan(offset) ? 0 : offset;
    for (TableKind kind = 0; kind < TABLE_STACKS; kind++) {
        const Table *table = thread->tables[kind];
        if (!table || !table->columns[COLUMN_STACK].count)
            continue;
        /* A cut between columns would leave samples without their weights. */
        if (!table->is_whole || !firefox_enter_thread(&store->namer, thread)) {
            store->nameless_threads++;
            return;
        }
        store->task = add_task(store, thread);
        add_table(store, table, kind);
        table_free(&thread->tables[kind]);
    }
}

static void describe_samples(Builder *builder, const FirefoxFile *file) {
    const double mostly = 0.8;
    const Profile *profile = builder_profile(builder);
    MetricId samples = profile_find_metric(profile, text_of("samples"));
    MetricId cpu = profile_find_metric(profile, text_of(CPU_METRIC));
    if (samples == NO_ID)
        return;
    Metric *counted = builder_metric_at(builder, samples);
    counted->sample_count = counted->magnitude;
    builder_profile(builder)->default_metric = samples;
    double sampled_time = (double)counted->sum * file->interval * PER_MILLISECOND;
    if (cpu != NO_ID && (double)profile->metrics.items[cpu].sum < mostly * sampled_time)
        builder_note(builder, "Threads were sampled while they waited too. For the time that they "
                              "ran, use --metric " CPU_METRIC ".");
}

static void warn_of_damage(const Store *store) {
    Parse *parse = store->namer.parse;
    if (store->namer.file->version > NEWEST_VERSION)
        builder_warn(parse->builder,
                     "The file is of version %lld, and only those up to %d are known. Check its "
                     "figures in the Firefox Profiler.",
                     (long long)store->namer.file->version, NEWEST_VERSION);
    if (store->namer.bad_indexes)
        builder_warn(parse->builder, "Its tables refer to rows that they lack, so some names and "
                                     "callers may be wrong. Save it again.");
    if (!store->nameless_threads || parse->cut_off)
        return;
    if (!builder_profile(parse->builder)->samples.count)
        error_set(parse->error, "its threads lack their stacks, frames or strings; save it again");
    builder_warn_incomplete(parse->builder,
                            "Threads that lack their stacks, frames or strings were skipped: %zu. "
                            "Save it again.",
                            store->nameless_threads);
}

static int compare_libraries(const void *left, const void *right) {
    const Library *a = left;
    const Library *b = right;
    return COMPARE(a->start, b->start);
}

void firefox_store(Parse *parse, FirefoxFile *file) {
    Store store = {.namer = {.parse = parse, .file = file, .binaries = binaries_create(parse)}};
    /* Gecko's frames find their library by address, and processed ones by index. */
    ARRAY_EACH (holder, file->holders)
        if (!file->version && holder->libraries.count && holder->libraries.items[0].end)
            ARRAY_SORT(holder->libraries, compare_libraries);
    ARRAY_EACH (holder, file->holders)
        if (holder->parent != NO_ID)
            add_thread(&store, holder);
    if (file->product)
        builder_fact(parse->builder, "Program", firefox_text(file, file->product));
    describe_samples(parse->builder, file);
    warn_of_damage(&store);
    if (!binaries_finish(store.namer.binaries))
        unnamed_review(parse->builder);
    binaries_free(store.namer.binaries);
    firefox_namer_free(&store.namer);
    ARRAY_FREE(store.sums);
    ARRAY_FREE(store.summed_rows);
}
