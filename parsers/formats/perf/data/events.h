/* The events that were recorded, and the layout that each gives to its records. */
#pragma once

#include "model/base/id_map.h"
#include "parsers/formats/perf/data/records.h"

/* The fields of a sample. Those not named here follow the call chain. */
enum {
    SAMPLE_IP = 1 << 0,
    SAMPLE_TID = 1 << 1,
    SAMPLE_TIME = 1 << 2,
    SAMPLE_ADDR = 1 << 3,
    SAMPLE_READ = 1 << 4,
    SAMPLE_CALLCHAIN = 1 << 5,
    SAMPLE_ID = 1 << 6,
    SAMPLE_CPU = 1 << 7,
    SAMPLE_PERIOD = 1 << 8,
    SAMPLE_STREAM_ID = 1 << 9,
    SAMPLE_RAW = 1 << 10,
    SAMPLE_BRANCH_STACK = 1 << 11,
    SAMPLE_REGISTERS_USER = 1 << 12,
    SAMPLE_STACK_USER = 1 << 13,
    SAMPLE_IDENTIFIER = 1 << 16,
    SAMPLE_FIRST_UNKNOWN = 1 << 25,
};

/* The fields of the counter values in a sample. */
enum {
    READ_TIME_ENABLED = 1 << 0,
    READ_TIME_RUNNING = 1 << 1,
    READ_ID = 1 << 2,
    READ_GROUP = 1 << 3,
    READ_LOST = 1 << 4,
    READ_FIRST_UNKNOWN = 1 << 5,
};

enum {
    ATTR_INHERIT = 1 << 1,
    ATTR_FREQUENCY = 1 << 10,
    ATTR_SAMPLE_ID_ALL = 1 << 18,
    ATTR_CHOSEN_CLOCK = 1 << 25,
};
enum { TYPE_HARDWARE, TYPE_SOFTWARE, TYPE_TRACEPOINT };
enum { SOFTWARE_DUMMY = 9, SOFTWARE_BPF_OUTPUT = 10 };
enum { BRANCH_CALL_STACK = 1 << 11, BRANCH_HARDWARE_INDEX = 1 << 17, BRANCH_COUNTERS = 1 << 19 };

/* The start of the kernel's perf_event_attr. */
typedef struct {
    uint32_t type, size;
    uint64_t config, period, sample_type, read_format, flags;
    uint64_t unused[3];
    uint64_t branch_sample_type, user_registers;
    uint32_t user_stack_bytes;
    int32_t clock;
} Attributes;

typedef struct {
    Attributes attributes;
    StringId name;   /* 0 until the recording gives one */
    MetricId metric; /* NO_ID until it has a sample */
} PerfEvent;

typedef struct {
    Parse *parse;
    ARRAY(PerfEvent) all;
    IdMap index_of_id;
    /* A feature found that only perf itself decodes, such as "LBR call graphs"; or NULL. */
    const char *undecoded;
    enum { ARCHITECTURE_UNKNOWN, ARCHITECTURE_X86_64, ARCHITECTURE_OTHER } architecture;
    StringId source; /* the file that the recorded command compiles, or 0 */
} Events;

/* `ids` are the 64-bit numbers that its records carry. Sets `undecoded` if need be. */
void events_add(Events *events, Text attributes, Text ids);
void events_free(Events *events);

/* NULL if there is none. An event lasts until the next is added. */
PerfEvent *events_with_id(const Events *events, uint64_t id);
PerfEvent *events_of_record(const Events *events, const Record *record);

/* 0 if the record has no time. */
uint64_t event_record_time(const PerfEvent *event, const Record *record);
/* A dummy event only carries mappings and the like. */
bool event_is_dummy(const PerfEvent *event);
/* Adds the recorded name, or else one made from the type. */
void event_add_name(const PerfEvent *event, const Profile *profile, Buffer *out);

static inline bool event_has(const PerfEvent *event, uint64_t sample_field) {
    return event->attributes.sample_type & sample_field;
}
