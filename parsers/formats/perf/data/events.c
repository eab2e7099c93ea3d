#include "parsers/formats/perf/data/events.h"

#include <inttypes.h>

enum { OLDEST_ATTRIBUTES_BYTES = 64 };

static const char *const HARDWARE_NAMES[] = {
    "cycles",
    "instructions",
    "cache-references",
    "cache-misses",
    "branches",
    "branch-misses",
    "bus-cycles",
    "stalled-cycles-frontend",
    "stalled-cycles-backend",
    "ref-cycles",
};
static const char *const SOFTWARE_NAMES[] = {
    "cpu-clock",    "task-clock",   "page-faults",      "context-switches", "cpu-migrations",
    "minor-faults", "major-faults", "alignment-faults", "emulation-faults",
};

static size_t bytes_of_fields(const PerfEvent *event, uint64_t fields) {
    return sizeof(uint64_t) * (size_t)__builtin_popcountll(event->attributes.sample_type & fields);
}

/* How far a sample's id is from its start. */
static size_t id_offset(const PerfEvent *event) {
    return event_has(event, SAMPLE_IDENTIFIER)
               ? 0
               : bytes_of_fields(event, SAMPLE_IP | SAMPLE_TID | SAMPLE_TIME | SAMPLE_ADDR);
}

/* How far the id of any other record is from its end. */
static size_t id_distance(const PerfEvent *event) {
    return event_has(event, SAMPLE_IDENTIFIER)
               ? sizeof(uint64_t)
               : bytes_of_fields(event, SAMPLE_ID | SAMPLE_STREAM_ID | SAMPLE_CPU);
}

static bool can_tell_apart(const PerfEvent *a, const PerfEvent *b) {
    return event_has(a, SAMPLE_ID | SAMPLE_IDENTIFIER) &&
           event_has(b, SAMPLE_ID | SAMPLE_IDENTIFIER) && id_offset(a) == id_offset(b) &&
           id_distance(a) == id_distance(b);
}

static const char *undecoded_part(const Events *events, const PerfEvent *event) {
    const Attributes *attributes = &event->attributes;
    if (event_has(event, SAMPLE_BRANCH_STACK) && attributes->branch_sample_type & BRANCH_CALL_STACK)
        return "LBR call graphs";
    /* Newer perfs keep the thread, period and call chain of --off-cpu in the raw bytes. */
    if (attributes->type == TYPE_SOFTWARE && attributes->config == SOFTWARE_BPF_OUTPUT &&
        event_has(event, SAMPLE_RAW))
        return "off-CPU and other BPF samples";
    bool has_unknown_counters =
        event_has(event, SAMPLE_READ) &&
        (attributes->read_format >= READ_FIRST_UNKNOWN || !(attributes->read_format & READ_ID));
    if (attributes->sample_type >= SAMPLE_FIRST_UNKNOWN || has_unknown_counters ||
        (events->all.count && !can_tell_apart(events->all.items, event)))
        return "samples of this layout";
    return NULL;
}

void events_add(Events *events, Text attributes, Text ids) {
    if (attributes.length < OLDEST_ATTRIBUTES_BYTES) {
        error_set(events->parse->error, "its list of events is damaged; record it again");
        return;
    }
    PerfEvent event = {.metric = NO_ID};
    memcpy(&event.attributes, attributes.start, MIN(attributes.length, sizeof event.attributes));
    if (!events->undecoded)
        events->undecoded = undecoded_part(events, &event);
    for (Fields fields = fields_of(ids); fields.rest.length >= sizeof(uint64_t);)
        id_map_set(&events->index_of_id, fields_u64(&fields), (uint32_t)events->all.count);
    ARRAY_PUSH(events->all, event);
}

void events_free(Events *events) {
    ARRAY_FREE(events->all);
    id_map_free(&events->index_of_id);
}

PerfEvent *events_with_id(const Events *events, uint64_t id) {
    uint32_t index = id_map_get(&events->index_of_id, id);
    return index == NO_ID ? NULL : &events->all.items[index];
}

static uint64_t field_at(const Record *record, size_t offset) {
    Fields fields = fields_of(text_from(record->body, offset));
    return fields_u64(&fields);
}

static uint64_t trailing_field(const PerfEvent *event, const Record *record, size_t distance) {
    bool has_trailer = event->attributes.flags & ATTR_SAMPLE_ID_ALL;
    return has_trailer && distance <= record->body.length
               ? field_at(record, record->body.length - distance)
               : 0;
}

PerfEvent *events_of_record(const Events *events, const Record *record) {
    PerfEvent *first = events->all.items;
    if (events->all.count <= 1)
        return first;
    uint64_t id = record->type == RECORD_SAMPLE ? field_at(record, id_offset(first))
                                                : trailing_field(first, record, id_distance(first));
    /* Records that perf synthesizes have no id. */
    return id ? events_with_id(events, id) : first;
}

uint64_t event_record_time(const PerfEvent *event, const Record *record) {
    if (!event_has(event, SAMPLE_TIME))
        return 0;
    if (record->type == RECORD_SAMPLE)
        return field_at(record, bytes_of_fields(event, SAMPLE_IDENTIFIER | SAMPLE_IP | SAMPLE_TID));
    uint64_t from_time =
        SAMPLE_TIME | SAMPLE_ID | SAMPLE_STREAM_ID | SAMPLE_CPU | SAMPLE_IDENTIFIER;
    return trailing_field(event, record, bytes_of_fields(event, from_time));
}

bool event_is_dummy(const PerfEvent *event) {
    return event->attributes.type == TYPE_SOFTWARE && event->attributes.config == SOFTWARE_DUMMY;
}

void event_add_name(const PerfEvent *event, const Profile *profile, Buffer *out) {
    uint32_t type = event->attributes.type;
    uint64_t config = event->attributes.config;
    uint32_t counter = (uint32_t)config; /* the upper half picks a kind of core */
    if (event->name)
        buffer_add(out, profile_text(profile, event->name));
    else if (type == TYPE_HARDWARE && counter < COUNT_OF(HARDWARE_NAMES))
        buffer_add_string(out, HARDWARE_NAMES[counter]);
    else if (type == TYPE_SOFTWARE && config < COUNT_OF(SOFTWARE_NAMES))
        buffer_add_string(out, SOFTWARE_NAMES[config]);
    else if (type == TYPE_TRACEPOINT)
        buffer_printf(out, "tracepoint %" PRIu64, config);
    else
        buffer_printf(out, "event %" PRIu32 ":0x%" PRIx64, type, config);
}
