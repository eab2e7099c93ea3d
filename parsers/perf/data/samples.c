#include "parsers/perf/data/samples.h"

#include "parsers/perf/conventions.h"

/* In a call chain, the highest values say whose addresses follow. */
#define CONTEXT_KERNEL ((uint64_t)-128)
#define CONTEXT_USER ((uint64_t)-512)
#define CONTEXT_LOWEST ((uint64_t)-4095)

typedef struct {
    Event *event;
    CpuMode mode;
    uint32_t pid, tid;
    uint64_t address, period;
    Text counters, chain;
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

static bool decode(Event *event, const Record *record, Decoded *sample) {
    Fields fields = fields_of(record->body);
    *sample = (Decoded){event, record_mode(record), .pid = UINT32_MAX, .tid = UINT32_MAX};
    fields_u64_if(&fields, event_has(event, SAMPLE_IDENTIFIER));
    sample->address = fields_u64_if(&fields, event_has(event, SAMPLE_IP));
    if (event_has(event, SAMPLE_TID)) {
        sample->pid = fields_u32(&fields);
        sample->tid = fields_u32(&fields);
    }
    fields_u64_if(&fields, event_has(event, SAMPLE_TIME));
    fields_u64_if(&fields, event_has(event, SAMPLE_ADDR));
    fields_u64_if(&fields, event_has(event, SAMPLE_ID));
    fields_u64_if(&fields, event_has(event, SAMPLE_STREAM_ID));
    fields_u64_if(&fields, event_has(event, SAMPLE_CPU));
    sample->period =
        event_has(event, SAMPLE_PERIOD) ? fields_u64(&fields) : event->attributes.period;
    if (event_has(event, SAMPLE_READ))
        sample->counters = take_counters(&fields, event->attributes.read_format);
    if (event_has(event, SAMPLE_CALLCHAIN))
        sample->chain = fields_array(&fields, fields_u64(&fields), sizeof(uint64_t));
    return !fields.is_short && sample->period <= INT64_MAX;
}

static void push_frame(Samples *samples, const Task *process, CpuMode mode, uint64_t address,
                       bool is_return_address) {
    static const Mapping unmapped = {0};
    const Mapping *mapping = processes_find(samples->processes, process, mode, address);
    mapping = mapping ? mapping : &unmapped;
    ARRAY_PUSH(samples->frames,
               binaries_frame(samples->processes->binaries, mapping->binary, mapping->start,
                              mapping->offset, address, is_return_address));
}

static CpuMode mode_of_context(uint64_t context) {
    if (context == CONTEXT_KERNEL)
        return MODE_KERNEL;
    return context == CONTEXT_USER ? MODE_USER : MODE_OTHER;
}

/* The sampled address is always the innermost frame. It takes the place of the chain's first,
 * which is less precise, unless the chain leaves out the mode that was sampled. */
static void gather_frames(Samples *samples, const Decoded *sample) {
    const Task *process = processes_sampled(samples->processes, sample->pid, sample->mode);
    samples->frames.count = 0;
    push_frame(samples, process, sample->mode, sample->address, false);
    CpuMode mode = sample->mode;
    bool is_first = true;
    bool is_return_address = false;
    for (Fields chain = fields_of(sample->chain); chain.rest.length;) {
        uint64_t address = fields_u64(&chain);
        if (address >= CONTEXT_LOWEST) {
            mode = mode_of_context(address);
            is_return_address = false;
            continue;
        }
        if (!is_first || mode != sample->mode)
            push_frame(samples, process, mode, address, is_return_address);
        is_first = false;
        is_return_address = true;
    }
}

static SampleId store_stack(Samples *samples, const Decoded *sample) {
    Builder *builder = samples->processes->builder;
    gather_frames(samples, sample);
    StackId stack = ROOT_STACK;
    for (size_t i = samples->frames.count; i-- > 0;)
        stack = builder_stack(builder, stack, samples->frames.items[i]);
    return builder_sample(builder, stack, processes_thread_name(samples->processes, sample->tid));
}

static bool lacks_weight(const Event *event) {
    return event->attributes.flags & ATTR_FREQUENCY &&
           !event_has(event, SAMPLE_PERIOD | SAMPLE_READ);
}

static MetricId add_metric(Builder *builder, const Event *event, const Event *sampler) {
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

static void add_cost(Samples *samples, SampleId id, Event *event, const Event *sampler,
                     uint64_t cost) {
    Builder *builder = samples->processes->builder;
    if (event->metric == NO_ID)
        event->metric = add_metric(builder, event, sampler);
    builder_add_cost(builder, id, event->metric, (int64_t)cost);
    builder_metric_at(builder, event->metric)->sample_count++;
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
        Event *event = events_with_id(samples->events, id);
        if (!event || count > INT64_MAX)
            return false;
        uint64_t gain = counter_gain(samples, sample, id, count);
        if (gain && !event_is_dummy(event))
            add_cost(samples, sample_id, event, sample->event, gain);
    }
    return true;
}

bool samples_add(Samples *samples, const Record *record) {
    Event *event = events_of_record(samples->events, record);
    Decoded sample;
    if (!event || !decode(event, record, &sample))
        return false;
    if (event_is_dummy(event))
        return true;
    samples->count++;
    SampleId id = store_stack(samples, &sample);
    if (event_has(event, SAMPLE_READ))
        return add_counters(samples, &sample, id);
    add_cost(samples, id, event, event, lacks_weight(event) ? 1 : sample.period);
    return true;
}

void samples_free(Samples *samples) {
    ARRAY_FREE(samples->frames);
    ARRAY_FREE(samples->last_counts);
    id_map_free(&samples->number_of_id);
    id_map_free(&samples->index_of_counter);
}
