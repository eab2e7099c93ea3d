/* The "key: value" lines: who wrote the file, its columns, and its totals. */
#include "parsers/callgrind/reader.h"

typedef struct {
    const char *suffix, *unit;
    int64_t scale;
} Suffix;

static const Suffix SUFFIXES[] = {
    {"_(ns)", UNIT_SECONDS, 1},       {"_(10ns)", UNIT_SECONDS, 10},
    {"_(us)", UNIT_SECONDS, 1000},    {"_(\xc2\xb5s)", UNIT_SECONDS, 1000},
    {"_(ms)", UNIT_SECONDS, 1000000}, {"_(bytes)", UNIT_BYTES, 1},
};

static const char *take_unit(const Reader *reader, Text *name, int64_t *scale) {
    for (const Suffix *known = SUFFIXES; known < SUFFIXES + COUNT_OF(SUFFIXES); known++) {
        if (text_take_suffix(name, known->suffix)) {
            *scale = known->scale;
            return known->unit;
        }
    }
    if (reader->writer == WRITER_XDEBUG) {
        if (text_is(*name, "Memory") || text_is(*name, "Peakmemory"))
            return UNIT_BYTES;
        /* Releases too old to name themselves do not agree on the unit. */
        if (text_is(*name, "Time") && reader->has_creator) {
            *scale = 1000;
            return UNIT_SECONDS;
        }
    }
    if (text_is(*name, "Time") || text_is(*name, "Ticks"))
        return "ticks";
    return text_is(*name, "Ir") ? "instructions" : "events";
}

static void read_events(Reader *reader, Text names) {
    if (reader->has_command && !reader->has_version && !reader->has_creator)
        reader->writer = WRITER_CACHEGRIND;
    reader->column_count = 0;
    while (names.length && reader->column_count < LIMIT_METRICS) {
        Text name = text_take_word(&names);
        int64_t scale = 1;
        const char *unit = take_unit(reader, &name, &scale);
        MetricId metric = builder_metric(reader->builder, name, text_of(unit), SHAPE_ARCS_MEASURED);
        ARRAY_FILL_TO(reader->events, (size_t)metric + 1, (Event){.stated = ABSENT});
        reader->events.items[metric].scale = scale;
        reader->columns[reader->column_count++] = metric;
    }
    if (names.length)
        error_set(reader->parse->error, "more than %d events; record fewer", LIMIT_METRICS);
}

static void read_positions(Reader *reader, Text names) {
    reader->line_position = MOST_POSITIONS;
    size_t count = 0;
    for (; names.length && count < MOST_POSITIONS; count++)
        if (text_is(text_take_word(&names), "line"))
            reader->line_position = count;
    reader->position_count = MAX(count, 1);
}

static void read_totals(Reader *reader, Text figures) {
    int64_t figure = 0;
    for (size_t i = 0; i < reader->column_count; i++) {
        Event *event = &reader->events.items[reader->columns[i]];
        if (text_to_digits(text_take_word(&figures), &figure))
            event->stated = builder_sum(reader->builder, event->stated, figure);
    }
    reader->closed = true;
    reader->function = NO_ID;
}

static void read_creator(Reader *reader, Text creator) {
    reader->has_creator = true;
    if (text_starts_with(creator, "xdebug"))
        reader->writer = WRITER_XDEBUG;
    else
        reader->writer = text_starts_with(creator, "callgrind-") ? WRITER_CALLGRIND : WRITER_OTHER;
    builder_fact(reader->builder, "creator", creator);
}

static void read_summary(Reader *reader, Text figures) {
    builder_fact(reader->builder, "summary", figures);
    if (reader->writer == WRITER_CACHEGRIND)
        read_totals(reader, figures);
    else if (reader->writer == WRITER_XDEBUG)
        reader->closed = true;
}

bool callgrind_read_header(Reader *reader, Text line) {
    Text key = text_take_until(&line, ':');
    Text value = text_trim(line);
    if (text_is(key, "events")) {
        read_events(reader, value);
    } else if (text_is(key, "positions")) {
        read_positions(reader, value);
    } else if (text_is(key, "creator")) {
        read_creator(reader, value);
    } else if (text_is(key, "version")) {
        reader->has_version = true;
        if (text_is(value, "0.9.6"))
            reader->writer = WRITER_XDEBUG;
    } else if (text_is(key, "cmd")) {
        reader->has_command = true;
        builder_fact(reader->builder, "command", value);
    } else if (text_is(key, "summary")) {
        read_summary(reader, value);
    } else if (text_is(key, "totals")) {
        read_totals(reader, value);
    } else if (text_is(key, "desc")) {
        if (text_last(value) != ':')
            builder_fact(reader->builder, "description", value);
    } else {
        return text_is(key, "pid") || text_is(key, "part") || text_is(key, "thread") ||
               text_is(key, "event");
    }
    return true;
}
