/* Nests a trace's slices by their times, which makes stacks of them. */
#include "parsers/formats/trace/trace_clang.h"

/* Starts and durations are rounded apart, so slices can miss nesting by this much. */
enum { ROUNDING_NANOSECONDS = 2000 };

typedef struct {
    int64_t start, end;
    int64_t inside; /* the time in its children */
    StackId stack;
    uint32_t flags;
} OpenSlice;

typedef struct {
    Builder *builder;
    MetricId metric;
    StringId thread;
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

/* They lasted at least until the last thing that their thread is known to have done. */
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

static void close_slice(Store *store) {
    OpenSlice slice = store->open.items[--store->open.count];
    SampleId sample = builder_sample(store->builder, slice.stack,
                                     builder_named_task(store->builder, store->thread));
    builder_add_cost(store->builder, sample, store->metric, slice.end - slice.start - slice.inside);
    builder_add_calls(store->builder, sample, 1);
    if (store->open.count)
        ARRAY_LAST(store->open).inside += slice.end - slice.start;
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
    pair_marks(store, thread);
    end_unended(store, thread);
    sort_slices(thread);
    ARRAY_EACH (slice, thread->slices) {
        if (slice != &ARRAY_LAST(thread->slices))
            put_container_first(store, slice, slice + 1);
        const Function *function = function_of(store, slice);
        OpenSlice opened = {.start = slice->start, .end = slice->end, .flags = function->flags};
        find_parent(store, &opened);
        StackId parent = store->open.count ? ARRAY_LAST(store->open).stack : ROOT_STACK;
        opened.stack = builder_stack(store->builder, parent, function->entry);
        ARRAY_PUSH(store->open, opened);
    }
    while (store->open.count)
        close_slice(store);
}

static void note_repairs(const Store *store, const Trace *trace) {
    if (store->unended)
        builder_note(store->builder,
                     "Events that never end are counted up to their thread's last event: %zu.",
                     store->unended);
    if (store->unbegun)
        builder_note(store->builder, "Events that end but never begin are left out: %zu.",
                     store->unbegun);
    if (store->overlapping && !trace->from_clang)
        builder_note(store->builder, "Events that overlap without nesting were shortened: %zu.",
                     store->overlapping);
}

void trace_store(Trace *trace) {
    Builder *builder = trace->parse->builder;
    Store store = {
        .builder = builder,
        .metric = builder_metric(builder, text_of("time"), text_of(UNIT_SECONDS), SHAPE_STACKS),
        .functions = NEW(FunctionId, trace->labels.count),
    };
    if (trace->from_clang) {
        Metric *metric = builder_metric_at(builder, store.metric);
        metric->build = BUILD_TRACE;
        metric->omits_rows = true;
        clang_note_granularity(builder);
        clang_add_functions(trace, store.functions);
    } else {
        for (size_t i = 0; i < trace->labels.count; i++)
            store.functions[i] =
                builder_function(builder, &(Function){.name = trace->labels.items[i].name});
    }
    ARRAY_EACH (thread, trace->threads) {
        store.thread =
            trace->from_clang ? builder_string(builder, trace->parse->unit) : thread->name;
        store_thread(&store, thread);
    }
    note_repairs(&store, trace);
    ARRAY_FREE(store.open);
    free(store.functions);
}
