/* Java Flight Recorder's files, from the JDK or async-profiler: a series of chunks. */
#include "parsers/formats/jfr/events.h"

#include "model/profile/limits.h"

#define MAGIC "FLR"

/* The offsets of a chunk's header, whose numbers have their highest byte first. */
enum {
    AT_MAJOR_VERSION = 4,
    AT_SIZE = 8,
    AT_START_TIME = 32,
    AT_START_TICKS = 48,
    AT_TICKS_PER_SECOND = 56,
    AT_STATE = 64, /* 0 once the JVM has finished the chunk */
    AT_FLAGS = 67,
    HEADER_BYTES = 68,
};
enum { HAS_SHORT_NUMBERS = 1, NEWEST_VERSION = 2 };

static uint64_t header_number(Text header, size_t offset, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | (uint8_t)header.start[offset + i];
    return number;
}

static bool starts_chunk(Text bytes) {
    Text magic = {MAGIC, sizeof MAGIC};
    return text_equal(text_before(bytes, magic.length), magic);
}

static bool check_header(Text header, Error *error) {
    uint64_t version = header_number(header, AT_MAJOR_VERSION, 2);
    if (!version)
        return error_set(error, "it is a recording of Oracle's JDK 7 or 8, whose format is not "
                                "read; record with OpenJDK 8u262 or later, or with async-profiler");
    if (version > NEWEST_VERSION || !(header_number(header, AT_FLAGS, 1) & HAS_SHORT_NUMBERS))
        return error_set(error, "it is in a form of Flight Recorder's format that is not read; "
                                "convert it with async-profiler's 'jfrconv -o collapsed FILE'");
    if (header_number(header, AT_START_TIME, 8) >= UINT64_C(1) << 62 ||
        !header_number(header, AT_TICKS_PER_SECOND, 8))
        return error_set(error, "the clock in its header is damaged; copy or record it again");
    return true;
}

/* Returns whether it was whole. */
static bool read_chunk(JfrEvents *events, Text bytes) {
    const uint8_t *start = (const uint8_t *)bytes.start;
    JfrChunk chunk = {
        .body = {start + HEADER_BYTES, start + bytes.length, false},
        .start_time = (int64_t)header_number(bytes, AT_START_TIME, 8),
        .start_ticks = (int64_t)header_number(bytes, AT_START_TICKS, 8),
        .tick = NANOSECONDS / (double)header_number(bytes, AT_TICKS_PER_SECOND, 8),
    };
    bool has_types = jfr_chunk_open(&chunk);
    if (has_types)
        jfr_add_events(events, &chunk);
    jfr_chunk_close(&chunk);
    return has_types && !chunk.is_damaged;
}

/* Returns the number of chunks that are damaged. */
static size_t read_chunks(Parse *parse, JfrEvents *events) {
    size_t damaged = 0;
    for (Text header; (header = input_peek(parse->input, HEADER_BYTES)).length;) {
        if (header.length < HEADER_BYTES || !starts_chunk(header)) {
            parse->cut_off |= header.length < HEADER_BYTES;
            return damaged + !parse->cut_off;
        }
        if (!check_header(header, parse->error))
            break;
        /* The size of a chunk that the JVM never finished is that at its last flush. */
        uint64_t size = header_number(header, AT_SIZE, 8);
        bool is_finished = !header_number(header, AT_STATE, 1);
        size_t wanted = (size_t)MIN(MAX(size, HEADER_BYTES), LIMIT_CHUNK_BYTES + UINT64_C(1));
        Text bytes = text_before(input_peek(parse->input, wanted), wanted);
        if (bytes.length > LIMIT_CHUNK_BYTES)
            error_set(parse->error,
                      "a chunk is larger than %d MiB; record with a smaller "
                      "maxchunksize, or async-profiler's chunksize",
                      LIMIT_CHUNK_BYTES >> 20);
        if (error_is_set(parse->error))
            break;
        parse->cut_off |= bytes.length < size || !is_finished;
        damaged += !read_chunk(events, bytes) && bytes.length >= size && is_finished;
        input_skip(parse->input, bytes.length);
    }
    return damaged;
}

static void parse_jfr(Parse *parse) {
    JfrEvents events = {.namer = {.parse = parse, .pid = ABSENT}};
    Profile *profile = builder_profile(parse->builder);
    profile->times.clock = TIMES_CALENDAR;
    size_t damaged = read_chunks(parse, &events);
    if (damaged && !profile->samples.count)
        error_set(parse->error, "it is damaged, and none of its events can be read; copy it again, "
                                "in binary mode");
    else if (damaged)
        builder_warn_incomplete(parse->builder, "Parts of the file are damaged, and were skipped. "
                                                "Copy or record it again.");
    builder_format_note(parse->builder, "A recording does not name source files, so each is taken "
                                        "from its class's name.");
    jfr_finish_events(&events);
}

static Score probe_jfr(const Preview *preview) {
    return starts_chunk(preview->bytes) ? SCORE_CERTAIN : SCORE_NONE;
}

const Format JFR_FORMAT = {
    .name = "jfr",
    .description = "Java Flight Recorder's file, from the JDK or async-profiler",
    .recording = "java -XX:StartFlightRecording=filename=out.jfr,settings=profile Main",
    .probe = probe_jfr,
    .parse = parse_jfr,
};
