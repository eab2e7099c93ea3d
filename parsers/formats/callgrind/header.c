/* The "key: value" lines: who wrote the file, its columns, and its totals. */
#include "parsers/formats/callgrind/reader.h"

#include "parsers/shared/known_units.h"

/* The unit in "ns", "Nanoseconds", "cpu(ms)" or "time (elapsed ms)", or NULL. */
static const KnownUnit *find_unit(Text name) {
    size_t open = text_find_last_byte(name, '(');
    if (open != TEXT_NOT_FOUND && text_take_suffix(&name, ")")) {
        Text remark = text_from(name, open + 1);
        name = text_take_last_word(&remark);
    } else if (name.length == 1) {
        return NULL; /* a lone letter may abbreviate anything */
    }
    return unit_spelled(name);
}

/* Removes Xdebug's "_(unit)" from the name. */
static const char *take_unit(const Reader *reader, Text *name, int64_t *scale) {
    const KnownUnit *known = find_unit(*name);
    StringId long_name = id_map_get(&reader->long_names, builder_string(reader->builder, *name));
    if (known)
        *name = text_before(*name, text_find_last(*name, "_("));
    else if (long_name != NO_ID)
        known = find_unit(profile_text(builder_profile(reader->builder), long_name));
    if (known) {
        *scale = known->scale;
        return known->base;
    }
    if (reader->writer == WRITER_XDEBUG) {
        if (text_is(*name, "Memory") || text_is(*name, "Peakmemory"))
            return UNIT_BYTES;
        /* Xdebug releases that write no `creator:` line disagree on the unit. */
        if (text_is(*name, "Time") && reader->has_creator) {
            *scale = 1000;
            return UNIT_SECONDS;
        }
    }
    if (text_is(*name, "Time") || text_is(*name, "Ticks"))
        return "ticks";
    return text_is(*name, "Ir") ? "instructions" : "events";
}

/* "NAME = FORMULA : LONG NAME", where either of the last two may be missing. */
static void read_event(Reader *reader, Text definition) {
    Text name = text_trim(text_take_until(&definition, ':'));
    if (text_contains(name, "="))
        builder_fact(reader->builder, "formula", name);
    else
        id_map_set(&reader->long_names, builder_string(reader->builder, name),
                   builder_string(reader->builder, text_trim(definition)));
}

/* Neither Cachegrind nor pprof names itself. pprof has addresses, and one event: "type(unit)". */
static void infer_writer(Reader *reader, Text events) {
    if (reader->has_version || reader->has_creator)
        return;
    if (reader->has_command)
        reader->writer = WRITER_CACHEGRIND;
    else if (reader->line_position == 1 && text_last(events) == ')' && !text_contains(events, " "))
        reader->writer = WRITER_PPROF;
}

static void read_events(Reader *reader, Text names) {
    infer_writer(reader, names);
    reader->column_count = 0;
    while (names.length && reader->column_count < LIMIT_METRICS) {
        Text name = text_take_word(&names);
        int64_t scale = 1;
        const char *unit = take_unit(reader, &name, &scale);
        MetricId metric = builder_metric(reader->builder, name, text_of(unit), SHAPE_ARCS_MEASURED);
        ARRAY_FILL_TO(reader->events, (size_t)metric + 1, (CostType){.stated = ABSENT});
        reader->events.items[metric].scale = scale;
        reader->columns[reader->column_count++] = metric;
    }
    if (names.length)
        error_set(reader->parse->error, "more than %d events; record fewer", LIMIT_METRICS);
}

static void read_positions(Reader *reader, Text names) {
    reader->line_position = reader->address_position = MOST_POSITIONS;
    size_t count = 0;
    for (; names.length && count < MOST_POSITIONS; count++) {
        Text name = text_take_word(&names);
        if (text_is(name, "line"))
            reader->line_position = count;
        else if (text_is(name, "instr") && reader->parse->options.keep_instructions)
            reader->address_position = count;
    }
    reader->position_count = MAX(count, 1);
}

static void read_totals(Reader *reader, Text figures) {
    int64_t figure = 0;
    for (size_t i = 0; i < reader->column_count; i++) {
        CostType *event = &reader->events.items[reader->columns[i]];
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

/* Valgrind numbers a program's threads from 1. */
static void read_thread(Reader *reader, Text number) {
    builder_fact(reader->builder, "thread", number);
    if (!text_to_digits(number, &reader->header.tid))
        return;
    Buffer name = {0};
    buffer_printf(&name, "thread %.*s", TEXT_ARGS(number));
    reader->header.name = builder_string(reader->builder, buffer_text(&name));
    reader->header.flags = TASK_NAME_HOLDS_IDS;
    reader->has_new_header = true;
    buffer_free(&name);
}

static void read_command(Reader *reader, Text command) {
    builder_fact(reader->builder, "command", command);
    reader->header.process_name =
        builder_string(reader->builder, text_base_name(text_take_word(&command)));
    reader->has_command = reader->has_new_header = true;
}

void callgrind_enter_task(Reader *reader) {
    if (!reader->has_new_header)
        return;
    TaskId task = builder_task(reader->builder, &reader->header);
    reader->task = id_map_number(&reader->task_ranks, task);
    ARRAY_FILL_TO(reader->tasks, (size_t)reader->task + 1, task);
    reader->has_new_header = false;
}

bool callgrind_read_header(Reader *reader, Text line) {
    Text key = text_take_until(&line, ':');
    Text value = text_trim(line);
    if (text_is(key, "events")) {
        read_events(reader, value);
    } else if (text_is(key, "event")) {
        read_event(reader, value);
    } else if (text_is(key, "thread")) {
        read_thread(reader, value);
    } else if (text_is(key, "pid")) {
        reader->has_new_header |= text_to_digits(value, &reader->header.pid);
    } else if (text_is(key, "positions")) {
        read_positions(reader, value);
    } else if (text_is(key, "creator")) {
        read_creator(reader, value);
    } else if (text_is(key, "version")) {
        reader->has_version = true;
        if (text_is(value, "0.9.6"))
            reader->writer = WRITER_XDEBUG;
    } else if (text_is(key, "cmd")) {
        read_command(reader, value);
    } else if (text_is(key, "summary")) {
        read_summary(reader, value);
    } else if (text_is(key, "totals")) {
        read_totals(reader, value);
    } else if (text_is(key, "desc")) {
        if (text_last(value) != ':')
            builder_fact(reader->builder, "description", value);
    } else {
        return text_is(key, "part");
    }
    return true;
}
