/* Nests a trace's slices by their times, which makes stacks of them. */
#include "parsers/formats/trace/trace_clang.h"

#include "model/base/hash.h"
#include "parsers/formats/trace/trace_async.h"

/* Starts and durations are rounded apart, so slices can miss nesting by this much. */
enum { ROUNDING_NANOSECONDS = 2000 };

typedef struct {
    int64_t start, end;
    int64_t resumed; /* its start, or the end of its latest child */
    StackId stack;
    SampleId sample;
    bool has_paused;
    uint32_t flags;
} OpenSlice;

typedef struct {
    const Trace *trace;
    Builder *builder;
    MetricId metric;
    TaskId task;
    bool keeps_times, is_async;
    FunctionId *functions; /* by label */
    ARRAY(OpenSlice) open;
    size_t unended, unbegun, overlapping;
} Store;

static int compare_marks(const void *left, const void *right) {
    const TraceMark *a = left;
    const TraceMark *b = right;
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(a->order, b->order);
}

static int compare_slices(const void *left, const void *right) {
    const TraceSlice *a = left;
    const TraceSlice *b = right;
    if (a->start != b->start)
        return COMPARE(a->start, b->start);
    return a->end != b->end ? COMPARE(b->end, a->end) : COMPARE(a->rank, b->rank);
}

/* Writers put a slice after those inside it, and one pass with a stack sorts that order. */
static void sort_slices(TraceThread *thread) {
    TraceSlice *slices = thread->slices.items;
    ARRAY(TraceSlice) outer = {0};
    size_t placed = thread->slices.count;
    for (size_t i = placed; i-- > 0;) {
        while (outer.count && compare_slices(&ARRAY_LAST(outer), &slices[i]) > 0)
            slices[--placed] = outer.items[--outer.count];
        ARRAY_PUSH(outer, slices[i]);
    }
    while (outer.count)
        slices[--placed] = outer.items[--outer.count];
    ARRAY_FREE(outer);
    for (size_t i = 1; i < thread->slices.count; i++) {
        if (compare_slices(&slices[i - 1], &slices[i]) > 0) {
            ARRAY_SORT(thread->slices, compare_slices);
            return;
        }
    }
}

static void pair_marks(Store *store, TraceThread *thread) {
    ARRAY_SORT(thread->marks, compare_marks);
    ARRAY(size_t) begun = {0};
    ARRAY_EACH (mark, thread->marks) {
        if (mark->label != NO_ID) {
            ARRAY_PUSH(begun, thread->slices.count);
            ARRAY_PUSH(thread->slices, (TraceSlice){mark->time, UNENDED, mark->label, mark->order});
        } else if (begun.count) {
            thread->slices.items[begun.items[--begun.count]].end = mark->time;
        } else {
            store->unbegun++;
        }
    }
    ARRAY_FREE(begun);
    ARRAY_FREE(thread->marks);
}

/* Ends each unfinished slice at the last known time of its thread. */
static void end_unended(Store *store, TraceThread *thread) {
    int64_t last = INT64_MIN;
    ARRAY_EACH (slice, thread->slices)
        last = MAX(last, slice->end == UNENDED ? slice->start : slice->end);
    ARRAY_EACH (slice, thread->slices) {
        if (slice->end == UNENDED) {
            slice->end = last;
            store->unended++;
        }
    }
}

/* Counts the slice's own time up to where a child starts, or it ends. */
static void pause_slice(Store *store, OpenSlice *slice, int64_t time) {
    int64_t cost = time - slice->resumed;
    builder_add_cost(store->builder, slice->sample, store->metric, cost);
    if (store->keeps_times && (cost || !slice->has_paused))
        builder_log_time(store->builder,
                         (TimedCost){trace_clock(store->trace, slice->resumed), cost, slice->sample,
                                     store->metric, slice->has_paused ? TIMED_SPAN : TIMED_CALL,
                                     0});
    slice->has_paused = true;
}

static void close_slice(Store *store) {
    OpenSlice *slice = &store->open.items[--store->open.count];
    pause_slice(store, slice, slice->end);
    builder_add_calls(store->builder, slice->sample, 1);
    if (store->open.count)
        ARRAY_LAST(store->open).resumed = slice->end;
    else
        builder_task_ran(store->builder, store->task,
                         (Period){trace_clock(store->trace, slice->start),
                                  trace_clock(store->trace, slice->end)});
}

/* Whether a slice that starts inside `outer` and ends after it is a child, not a successor. */
static bool belongs_inside(const OpenSlice *outer, const OpenSlice *slice) {
    int64_t within = outer->end - slice->start;
    int64_t beyond = slice->end - outer->end;
    /* Clang reads a token ahead, so a declaration can run into or out of a header. The header keeps
     * its time. */
    bool one_is_header = (outer->flags ^ slice->flags) & FUNCTION_HEADER;
    if (one_is_header && !((outer->flags | slice->flags) & FUNCTION_CONTAINER) &&
        MIN(within, beyond) > ROUNDING_NANOSECONDS)
        return outer->flags & FUNCTION_HEADER;
    return beyond <= within;
}

/* Closes what ends before the slice, and shortens one of any two that only overlap. */
static void find_parent(Store *store, OpenSlice *slice) {
    while (store->open.count) {
        OpenSlice *outer = &ARRAY_LAST(store->open);
        if (outer->end > slice->start) {
            if (slice->end <= outer->end)
                return;
            store->overlapping +=
                MIN(outer->end - slice->start, slice->end - outer->end) > ROUNDING_NANOSECONDS;
            if (belongs_inside(outer, slice)) {
                slice->end = outer->end;
                return;
            }
            outer->end = slice->start;
        }
        close_slice(store);
    }
}

static const Function *function_of(const Store *store, const TraceSlice *slice) {
    return &builder_profile(store->builder)->functions.items[store->functions[slice->label]];
}

/* A header that starts with its phase, and is rounded to outlast it, is still inside it. */
static void put_container_first(const Store *store, TraceSlice *first, TraceSlice *second) {
    if (first->start == second->start && first->end - second->end <= ROUNDING_NANOSECONDS &&
        (function_of(store, first)->flags & FUNCTION_HEADER) &&
        (function_of(store, second)->flags & FUNCTION_CONTAINER)) {
        TraceSlice header = *first;
        *first = *second;
        *second = header;
    }
}

static void store_thread(Store *store, TraceThread *thread) {
    store->task = thread->id;
    pair_marks(store, thread);
    end_unended(store, thread);
    sort_slices(thread);
    ARRAY_EACH (slice, thread->slices) {
        if (slice != &ARRAY_LAST(thread->slices))
            put_container_first(store, slice, slice + 1);
        const Function *function = function_of(store, slice);
        OpenSlice opened = {.start = slice->start,
                            .end = slice->end,
                            .resumed = slice->start,
                            .flags = function->flags};
        find_parent(store, &opened);
        StackId parent = store->open.count ? ARRAY_LAST(store->open).stack : ROOT_STACK;
        opened.stack = builder_stack(store->builder, parent, function->entry);
        opened.sample = builder_sample(store->builder, opened.stack, store->task);
        if (store->open.count)
            pause_slice(store, &ARRAY_LAST(store->open), opened.start);
        ARRAY_PUSH(store->open, opened);
    }
    while (store->open.count)
        close_slice(store);
}

static void finish(Store *store) {
    const char *events = store->is_async ? "Asynchronous events" : "Events";
    if (store->unended)
        builder_note(store->builder, "%s that never end are counted up to %s last event: %zu.",
                     events, store->is_async ? "their id's" : "their thread's", store->unended);
    if (store->unbegun)
        builder_note(store->builder, "%s that end but never begin are left out: %zu.", events,
                     store->unbegun);
    if (store->overlapping && !store->trace->from_llvm)
        builder_note(store->builder, "%s that overlap without nesting were shortened: %zu.", events,
                     store->overlapping);
    ARRAY_FREE(store->open);
    free(store->functions);
}

/* clang's threads go by the name of their unit, and two units are never one process. */
static TaskId add_task(const Trace *trace, const TraceThread *thread) {
    Builder *builder = trace->parse->builder;
    Task task = thread->task;
    StringId given = trace->process_names.items[thread->process];
    task.process_name = given ? given : task.process_name;
    if (trace->from_llvm) {
        task.name = builder_string(builder, trace->parse->unit);
        task.process_name = 0;
        task.flags = 0;
        task.variant = (uint32_t)hash_text(trace->parse->unit);
    }
    return builder_task(builder, &task);
}

static Store begin(const Trace *trace, bool is_async) {
    Builder *builder = trace->parse->builder;
    return (Store){
        .trace = trace,
        .builder = builder,
        .metric = builder_metric(builder, text_of(is_async ? "async" : "time"),
                                 text_of(UNIT_SECONDS), SHAPE_STACKS),
        .keeps_times = trace->parse->options.keep_times,
        .is_async = is_async,
        .functions = NEW(FunctionId, trace->labels.count),
    };
}

/* Asynchronous events get separate functions from slices of the same name, so that their calls are
 * counted separately. */
static void add_functions(Store *store) {
    for (size_t i = 0; i < store->trace->labels.count; i++)
        store->functions[i] =
            builder_function(store->builder, &(Function){.name = store->trace->labels.items[i].name,
                                                         .variant = store->is_async});
}

void trace_store_slices(Trace *trace) {
    Builder *builder = trace->parse->builder;
    builder_profile(builder)->times.clock = trace->beginning != ABSENT ? TIMES_CALENDAR : TIMES_OWN;
    bool has_slices = trace->from_llvm;
    ARRAY_EACH (thread, trace->threads) {
        thread->id = add_task(trace, thread);
        has_slices |= thread->slices.count || thread->marks.count;
    }
    if (!has_slices)
        return;
    Store store = begin(trace, false);
    if (trace->from_llvm) {
        Metric *metric = builder_metric_at(builder, store.metric);
        metric->build = BUILD_TRACE;
        metric->omits_rows = true;
        builder_format_note(builder, "Clang leaves out events under its granularity (0.5 ms by "
                                     "default), so counts are lower bounds.");
        clang_add_functions(trace, store.functions);
    } else {
        add_functions(&store);
    }
    ARRAY_EACH (thread, trace->threads)
        store_thread(&store, thread);
    finish(&store);
}

void trace_store_async(Trace *trace) {
    if (!trace->async_marks.count)
        return;
    Store store = begin(trace, true);
    add_functions(&store);
    AsyncPairing pairing = {0};
    for (TraceThread track = {0}; trace_next_async_track(trace, &pairing, &track);)
        store_thread(&store, &track);
    store.unbegun += pairing.unbegun;
    finish(&store);
}
