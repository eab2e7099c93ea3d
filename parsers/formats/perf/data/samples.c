#include "parsers/formats/perf/data/samples.h"

#include "parsers/formats/perf/conventions.h"
#include "parsers/formats/perf/data/user_stack.h"

#include <time.h>

typedef struct {
    PerfEvent *event;
    Chain chain;
    uint32_t tid;
    int64_t time; /* or ABSENT */
    uint64_t period;
    Text counters;
} Decoded;

static size_t bytes_of_times(uint64_t format) {
    return sizeof(uint64_t) *
           (size_t)__builtin_popcountll(format & (READ_TIME_ENABLED | READ_TIME_RUNNING));
}

/* A counter is its value, its id and perhaps a count of losses. The times come before a group's
 * counters, but after the value of a counter that stands alone. */
static size_t bytes_after_value(uint64_t format) {
    return format & READ_GROUP ? 0 : bytes_of_times(format);
}

static Text take_counters(Fields *fields, uint64_t format) {
    uint64_t count = 1;
    if (format & READ_GROUP) {
        count = fields_u64(fields);
        fields_bytes(fields, bytes_of_times(format));
    }
    size_t size = sizeof(uint64_t) * (format & READ_LOST ? 3 : 2) + bytes_after_value(format);
    return fields_array(fields, count, size);
}

static bool decode(Samples *samples, PerfEvent *event, const Record *record, Decoded *sample) {
    Fields fields = fields_of(record->body);
    *sample = (Decoded){event, {.pid = UINT32_MAX, .mode = record_mode(record)}, .tid = UINT32_MAX};
    fields_u64_if(&fields, event_has(event, SAMPLE_IDENTIFIER));
    sample->chain.address = fields_u64_if(&fields, event_has(event, SAMPLE_IP));
    if (event_has(event, SAMPLE_TID)) {
        sample->chain.pid = fields_u32(&fields);
        sample->tid = fields_u32(&fields);
    }
    uint64_t time = event_has(event, SAMPLE_TIME) ? fields_u64(&fields) : UINT64_MAX;
    sample->time = time <= INT64_MAX ? (int64_t)time : ABSENT;
    fields_u64_if(&fields, event_has(event, SAMPLE_ADDR));
    fields_u64_if(&fields, event_has(event, SAMPLE_ID));
    fields_u64_if(&fields, event_has(event, SAMPLE_STREAM_ID));
    fields_u64_if(&fields, event_has(event, SAMPLE_CPU));
    sample->period =
        event_has(event, SAMPLE_PERIOD) ? fields_u64(&fields) : event->attributes.period;
    if (event_has(event, SAMPLE_READ))
        sample->counters = take_counters(&fields, event->attributes.read_format);
    if (event_has(event, SAMPLE_CALLCHAIN))
        sample->chain.entries = fields_array(&fields, fields_u64(&fields), sizeof(uint64_t));
    UserStack user = user_stack_take(&fields, samples->events, event, &samples->user);
    if (user == USER_STACK_FOREIGN)
        samples->events->undecoded = "DWARF call graphs outside x86-64";
    sample->chain.user = user == USER_STACK_READ ? &samples->user : NULL;
    return !fields.is_short && sample->period <= INT64_MAX;
}

/* Runtimes timestamp JIT code with the monotonic clock. With any other clock the times cannot be
 * compared, so all of that code is treated as already loaded. */
static int64_t time_for_generated_code(const Decoded *sample) {
    const Attributes *attributes = &sample->event->attributes;
    bool is_monotonic =
        attributes->flags & ATTR_CHOSEN_CLOCK && attributes->clock == CLOCK_MONOTONIC;
    return is_monotonic && sample->time != ABSENT ? sample->time : INT64_MAX;
}

static SampleId store_stack(Samples *samples, const Decoded *sample) {
    Builder *builder = samples->events->parse->builder;
    Processes *processes = samples->chains.processes;
    processes->changes +=
        binaries_pass_time(processes->binaries, sample->chain.pid, time_for_generated_code(sample));
    StackId stack = chains_stack(&samples->chains, &sample->chain);
    TaskId task = processes_task(processes, sample->chain.pid, sample->tid);
    builder_task_ran(builder, task, (Period){sample->time, sample->time});
    return builder_sample(builder, stack, task);
}

static bool lacks_weight(const PerfEvent *event) {
    return event->attributes.flags & ATTR_FREQUENCY &&
           !event_has(event, SAMPLE_PERIOD | SAMPLE_READ);
}

static MetricId add_metric(Builder *builder, const PerfEvent *event, const PerfEvent *sampler) {
    const Profile *profile = builder_profile(builder);
    Buffer name = {0};
    event_add_name(event, profile, &name);
    /* Two events of one name must not be added together. */
    size_t length = name.length;
    for (int number = 2; profile_find_metric(profile, buffer_text(&name)) != NO_ID; number++) {
        buffer_truncate(&name, length);
        buffer_printf(&name, " #%d", number);
    }
    const char *unit = lacks_weight(sampler) ? "samples" : perf_event_unit(buffer_text(&name));
    Shape shape = event_has(sampler, SAMPLE_CALLCHAIN) ? SHAPE_STACKS : SHAPE_FLAT;
    MetricId metric = builder_metric(builder, buffer_text(&name), text_of(unit), shape);
    buffer_free(&name);
    return metric;
}

static void add_cost(Samples *samples, const Decoded *sample, SampleId id, PerfEvent *event,
                     uint64_t cost) {
    Parse *parse = samples->events->parse;
    if (event->metric == NO_ID)
        event->metric = add_metric(parse->builder, event, sample->event);
    perf_add_sample(parse, id, event->metric, (int64_t)cost, sample->time);
}

/* What a counter has gained since it was last read. Threads that inherit it count separately. */
static uint64_t counter_gain(Samples *samples, const Decoded *sample, uint64_t id, uint64_t count) {
    uint32_t thread = sample->event->attributes.flags & ATTR_INHERIT ? sample->tid : 0;
    uint64_t key = id_pair(id_map_number(&samples->number_of_id, id), thread);
    uint32_t index = id_map_number(&samples->index_of_counter, key);
    ARRAY_FILL_TO(samples->last_counts, (size_t)index + 1, 0);
    uint64_t last = samples->last_counts.items[index];
    samples->last_counts.items[index] = count;
    return count >= last ? count - last : count;
}

static bool add_counters(Samples *samples, const Decoded *sample, SampleId sample_id) {
    uint64_t format = sample->event->attributes.read_format;
    for (Fields fields = fields_of(sample->counters); fields.rest.length;) {
        uint64_t count = fields_u64(&fields);
        fields_bytes(&fields, bytes_after_value(format));
        uint64_t id = fields_u64(&fields);
        fields_u64_if(&fields, format & READ_LOST);
        PerfEvent *event = events_with_id(samples->events, id);
        if (!event || count > INT64_MAX)
            return false;
        uint64_t gain = counter_gain(samples, sample, id, count);
        if (gain && !event_is_dummy(event))
            add_cost(samples, sample, sample_id, event, gain);
    }
    return true;
}

bool samples_add(Samples *samples, const Record *record) {
    PerfEvent *event = events_of_record(samples->events, record);
    Decoded sample;
    if (!event || !decode(samples, event, record, &sample))
        return false;
    if (event_is_dummy(event))
        return true;
    samples->count++;
    SampleId id = store_stack(samples, &sample);
    if (event_has(event, SAMPLE_READ))
        return add_counters(samples, &sample, id);
    add_cost(samples, &sample, id, event, lacks_weight(event) ? 1 : sample.period);
    return true;
}

void samples_free(Samples *samples) {
    chains_free(&samples->chains);
    ARRAY_FREE(samples->last_counts);
    id_map_free(&samples->number_of_id);
    id_map_free(&samples->index_of_counter);
}
