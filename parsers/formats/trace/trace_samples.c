#include "parsers/formats/trace/trace_samples.h"

#include "parsers/formats/trace/trace_places.h"
#include "parsers/shared/symbol_location.h"

#define STACK_FRAMES_SCOPE UINT32_MAX

typedef struct {
    TraceSamples *samples;
    const Trace *trace;
    MetricId time, count;
    int64_t *sampled_until; /* by thread */
    bool has_overlap;
} Store;

static TraceSample *next_of(TraceSamples *samples, size_t *listed) {
    ARRAY_FILL_TO(samples->event.samples, *listed + 1, (TraceSample){ABSENT, NO_ID, 0});
    return &samples->event.samples.items[(*listed)++];
}

void trace_samples_read(TraceSamples *samples, const JsonValue *value) {
    switch (value->place) {
    case SAMPLED_ID:
        next_of(samples, &samples->event.ids)->id = v8_id(value->text);
        break;
    case DELTA:
        next_of(samples, &samples->event.deltas)->time = trace_read_microseconds(value);
        break;
    case SAMPLED_LINE:
        next_of(samples, &samples->event.lines)->line = json_line(value, 0);
        break;
    case PROFILE_START:
        samples->event.start = trace_read_microseconds(value);
        break;
    case FRAME:
        samples->frame.id = v8_id(text_of(value->key));
        samples->frame.parent_id = NO_ID;
        samples->frame.spelled = samples->frame.home_line = 0;
        break;
    case FRAME_NAME:
        samples->frame.spelled = builder_string(samples->tree.parse->builder, value->text);
        break;
    case FRAME_PARENT:
        samples->frame.parent_id = value->text.length ? v8_id(value->text) : NO_ID;
        break;
    case FRAME_HOME_LINE:
        samples->frame.home_line = json_line(value, 0);
        break;
    default:
        v8_tree_read(&samples->tree, value);
    }
}

/* Hermes writes `name(file:line:column)`, of the place that was reached. */
static FrameId frame_of(TraceSamples *samples) {
    Parse *parse = samples->tree.parse;
    Text spelled = profile_text(builder_profile(parse->builder), samples->frame.spelled);
    SymbolLocation place;
    if (text_is(spelled, "[root]"))
        return NO_ID;
    if (!symbol_split_script_location(spelled, &place))
        place = (SymbolLocation){.name = spelled};
    Function function = symbols_describe(
        parse->symbols, place.name.length ? place.name : text_of("(anonymous)"), 0);
    if (place.file.length) {
        function.file = symbols_file_of_url(parse->symbols, place.file);
        function.line = samples->frame.home_line;
    }
    return builder_frame(parse->builder, builder_function(parse->builder, &function), function.file,
                         place.file.length ? place.line : function.line);
}

void trace_samples_close(TraceSamples *samples, const JsonValue *value) {
    if (value->place != FRAME) {
        v8_tree_close(&samples->tree, value);
        return;
    }
    v8_tree_add(&samples->tree, frame_of(samples), samples->frame.id, samples->frame.parent_id);
    ARRAY_LAST(samples->tree.nodes).scope = STACK_FRAMES_SCOPE;
}

void trace_samples_begin_event(TraceSamples *samples) {
    samples->event.samples.count = 0;
    samples->event.ids = samples->event.deltas = samples->event.lines = 0;
    samples->event.first_node = samples->tree.nodes.count;
    samples->event.start = ABSENT;
}

void trace_samples_drop_event(TraceSamples *samples) {
    V8Tree *tree = &samples->tree;
    tree->open.count = 0;
    tree->nodes.count = samples->event.first_node;
    while (tree->children.count && ARRAY_LAST(tree->children).parent >= tree->nodes.count)
        tree->children.count--;
}

static SampleSeries *series_of(TraceSamples *samples, uint64_t key, uint32_t thread) {
    uint32_t index = id_map_number(&samples->series_of_key, key);
    if (index == samples->series.count)
        ARRAY_PUSH(samples->series,
                   (SampleSeries){.thread = thread, .scope = STACK_FRAMES_SCOPE, .start = ABSENT});
    return &samples->series.items[index];
}

void trace_samples_add_part(TraceSamples *samples, uint64_t key, bool is_first, uint32_t thread,
                            int64_t time) {
    SampleSeries *series = series_of(samples, key, thread);
    series->scope = (uint32_t)(series - samples->series.items);
    for (size_t i = samples->event.first_node; i < samples->tree.nodes.count; i++)
        samples->tree.nodes.items[i].scope = series->scope;
    if (is_first) {
        series->thread = thread;
        series->start = samples->event.start != ABSENT ? samples->event.start : time;
    }
    SampleChunk chunk = {time, series->samples.count, 0};
    ARRAY_EACH (sample, samples->event.samples) {
        samples->untimed += sample->time == ABSENT && sample->id != NO_ID;
        if (sample->time != ABSENT)
            ARRAY_PUSH(series->samples, *sample);
    }
    chunk.count = series->samples.count - chunk.first;
    ARRAY_PUSH(series->chunks, chunk);
}

void trace_samples_add_one(TraceSamples *samples, uint32_t thread, int64_t time, Text frame_id) {
    SampleSeries *series = series_of(samples, thread, thread);
    ARRAY_PUSH(series->samples, (TraceSample){time, v8_id(frame_id), 0});
}

static int compare_chunks(const void *left, const void *right) {
    const SampleChunk *a = left;
    const SampleChunk *b = right;
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(a->first, b->first);
}

static int compare_samples(const void *left, const void *right) {
    const TraceSample *a = left;
    const TraceSample *b = right;
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(a->id, b->id);
}

static int compare_series(const void *left, const void *right) {
    const SampleSeries *a = left;
    const SampleSeries *b = right;
    return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(a->scope, b->scope);
}

/* Chunks from several threads can be out of order, and so can samples, by a delta below zero. */
static void put_in_order(Builder *builder, SampleSeries *series) {
    const int64_t latest = INT64_MAX / 2;
    ARRAY_SORT(series->chunks, compare_chunks);
    int64_t clock = series->start;
    ARRAY_EACH (chunk, series->chunks) {
        clock = clock != ABSENT ? clock : chunk->time;
        for (size_t i = chunk->first; i < chunk->first + chunk->count; i++) {
            clock = builder_sum(builder, clock, series->samples.items[i].time);
            series->samples.items[i].time = MAX(MIN(clock, latest), -latest);
        }
    }
    for (size_t i = 1; i < series->samples.count; i++) {
        if (series->samples.items[i].time < series->samples.items[i - 1].time) {
            ARRAY_SORT(series->samples, compare_samples);
            break;
        }
    }
    series->start = series->samples.count ? series->samples.items[0].time : ABSENT;
}

static StackId stack_of(V8Tree *tree, uint32_t scope, const TraceSample *sample) {
    size_t node = v8_tree_find(tree, scope, sample->id);
    if (sample->line && node < tree->nodes.count && tree->nodes.items[node].frame != NO_ID)
        return v8_tree_stack_at_line(tree, &tree->nodes.items[node], sample->line);
    return v8_tree_stack(tree, node);
}

/* A sample lasts until the next, as in a .cpuprofile. */
static void store_series(Store *store, const SampleSeries *series) {
    Parse *parse = store->trace->parse;
    TaskId task = store->trace->threads.items[series->thread].id;
    int64_t *sampled_until = &store->sampled_until[series->thread];
    const TraceSample *previous = NULL;
    SampleId id = NO_ID;
    ARRAY_EACH (sample, series->samples) {
        store->has_overlap |= sample->time < *sampled_until;
        if (sample->id == NO_ID || sample->time < *sampled_until)
            continue;
        if (!previous || previous->id != sample->id || previous->line != sample->line)
            id = builder_sample(parse->builder,
                                stack_of(&store->samples->tree, series->scope, sample), task);
        previous = sample;
        *sampled_until = sample == &ARRAY_LAST(series->samples) ? sample->time : sample[1].time;
        builder_add_cost(parse->builder, id, store->count, 1);
        parse_add_timed(parse, (TimedCost){trace_clock(store->trace, sample->time),
                                           *sampled_until - sample->time, id, store->time,
                                           TIMED_SAMPLE, 0});
    }
}

void trace_samples_store(TraceSamples *samples, const Trace *trace) {
    Builder *builder = trace->parse->builder;
    size_t count = 0;
    ARRAY_EACH (series, samples->series) {
        put_in_order(builder, series);
        count += series->samples.count;
    }
    if (samples->untimed)
        builder_warn_incomplete(builder,
                                "Samples without a time were skipped: %zu. Record it again.",
                                samples->untimed);
    if (!count)
        return;
    Store store = {.samples = samples, .trace = trace};
    store.time = builder_metric(builder, text_of("sampled"), text_of(UNIT_SECONDS), SHAPE_STACKS);
    store.count = builder_metric(builder, text_of("samples"), text_of("samples"), SHAPE_STACKS);
    builder_profile(builder)->times.counter = store.count;
    store.sampled_until = NEW(int64_t, trace->threads.count);
    for (size_t i = 0; i < trace->threads.count; i++)
        store.sampled_until[i] = INT64_MIN;
    v8_tree_link(&samples->tree);
    ARRAY_SORT(samples->series, compare_series);
    ARRAY_EACH (series, samples->series) {
        store_series(&store, series);
        ARRAY_FREE(series->samples);
    }
    free(store.sampled_until);
    int64_t taken = builder_metric_at(builder, store.count)->sum;
    builder_metric_at(builder, store.time)->sample_count = taken;
    builder_metric_at(builder, store.count)->sample_count = taken;
    if (store.has_overlap)
        builder_note(builder,
                     "Where two profilers sampled a thread at once, only the first counts.");
}

void trace_samples_free(TraceSamples *samples) {
    ARRAY_EACH (series, samples->series) {
        ARRAY_FREE(series->samples);
        ARRAY_FREE(series->chunks);
    }
    ARRAY_FREE(samples->series);
    ARRAY_FREE(samples->event.samples);
    id_map_free(&samples->series_of_key);
    v8_tree_free(&samples->tree);
}
