/* The callgrind format, which cachegrind, Xdebug and many converters write too. */
#include "parsers/formats/callgrind/reader.h"

static bool take_number(Text *text, int64_t *value) {
    uint64_t address = 0;
    if (!text_starts_with(*text, "0x"))
        return text_take_digits(text, value);
    bool taken = text_take_hex(text, &address);
    *value = (int64_t)(address & INT64_MAX);
    return taken;
}

/* Takes a word that is a number with an optional sign, or `placeholder`, which has the value 0. */
static bool take_figure(Text *text, char placeholder, int64_t *value) {
    char first = text_first(*text);
    Text rest = text_from(*text, first == '+' || first == '-' || first == placeholder);
    *value = 0;
    if ((first != placeholder && !take_number(&rest, value)) ||
        (rest.length && !is_blank(*rest.start)))
        return false;
    *value = first == '-' ? -*value : *value;
    *text = text_trim_start(rest);
    return true;
}

static bool set_position(const Reader *reader, size_t index, bool is_relative, int64_t value,
                         Position *position) {
    if (index == reader->address_position)
        position->address =
            (int64_t)((is_relative ? (uint64_t)reader->base.address : 0) + (uint64_t)value);
    return index != reader->line_position ||
           !__builtin_add_overflow(is_relative ? reader->base.line : 0, value, &position->line);
}

static bool take_positions(const Reader *reader, Text *text, Position *position) {
    *position = (Position){0};
    for (size_t i = 0; i < reader->position_count; i++) {
        bool is_relative = !is_digit(text_first(*text));
        int64_t value = 0;
        if (!take_figure(text, '*', &value) ||
            !set_position(reader, i, is_relative, value, position))
            return false;
    }
    return true;
}

static void settle_position(Reader *reader, Position position, bool is_self_cost) {
    reader->position = position;
    if (!is_self_cost && reader->writer == WRITER_CALLGRIND) {
        reader->after_detour = true;
        return;
    }
    if (reader->after_detour && reader->source != reader->base_source) {
        reader->source = reader->base_source;
        reader->block++;
    }
    reader->after_detour = false;
    reader->base_source = reader->source;
    reader->base = position;
}

static inline void add_costs(Reader *reader, Position position, const int64_t *costs,
                             size_t count) {
    settle_position(reader, position, count && reader->pending_calls == ABSENT);
    if (reader->pending_calls != ABSENT)
        callgrind_add_call(reader, costs, count);
    else if (count)
        callgrind_add_self(reader, costs, count);
    reader->pending_calls = ABSENT;
}

static bool read_costs(Reader *reader, Text text) {
    Position position;
    if (reader->function == NO_ID || !take_positions(reader, &text, &position))
        return false;
    int64_t costs[LIMIT_METRICS];
    size_t count = 0;
    for (; text.length; count++)
        if (count == reader->column_count || !take_figure(&text, '.', &costs[count]))
            return false;
    add_costs(reader, position, costs, count);
    return true;
}

/* Reads digits. False if there are none, or enough to risk overflow. There is no bounds check, so
 * the line must have a line end. */
static inline bool pass_digits(const char **at, int64_t *value) {
    enum { SAFE_DIGITS = 18 };
    const char *start = *at;
    const char *end = start;
    uint64_t number = 0;
    for (uint64_t digit; (digit = (unsigned char)*end - (uint64_t)'0') < 10; end++)
        number = number * 10 + digit;
    *value = (int64_t)number;
    *at = end;
    return (size_t)(end - start) - 1 < SAFE_DIGITS;
}

/* Most of a file is short lines of decimal figures with one space between them, which this reads
 * without finding their ends first. It leaves any other line to read_line. */
static inline bool read_usual_costs(Reader *reader) {
    const char *at = lines_peek_plain(&reader->parse->lines);
    if (!at || reader->function == NO_ID)
        return false;
    Position position = {0};
    for (size_t i = 0;; at++) {
        char mark = *at;
        bool is_relative = (mark == '+') | (mark == '-') | (mark == '*');
        at += is_relative;
        int64_t value = 0;
        if ((mark != '*' && !pass_digits(&at, &value)) ||
            !set_position(reader, i, is_relative, mark == '-' ? -value : value, &position))
            return false;
        if (++i == reader->position_count)
            break;
        if (*at != ' ')
            return false;
    }
    int64_t costs[LIMIT_METRICS];
    size_t count = 0;
    for (; *at == ' '; count++) {
        at++;
        if (count == reader->column_count || !pass_digits(&at, &costs[count]))
            return false;
    }
    if (*at != '\n')
        return false;
    lines_pass_plain(&reader->parse->lines, at);
    add_costs(reader, position, costs, count);
    return true;
}

static bool read_calls(Reader *reader, Text value) {
    int64_t calls = 0;
    Position target;
    bool readable = text_to_digits(text_take_word(&value), &calls);
    if (reader->callee.name == NO_ID)
        callgrind_read_name(reader, text_of("cfn"), text_of("???"));
    /* Even after a damaged line, the next cost is not self cost. */
    reader->pending_calls = readable ? calls : 0;
    bool has_line =
        take_positions(reader, &value, &target) && target.line > 0 && target.line <= UINT32_MAX;
    reader->target_line = has_line ? (uint32_t)target.line : 0;
    return readable;
}

static bool is_cost_line(Text line) {
    char first = text_first(line);
    return is_digit(first) || first == '+' || first == '-' || first == '*';
}

static bool read_line(Reader *reader, Text line) {
    if (is_cost_line(line)) {
        bool readable = read_costs(reader, line);
        reader->pending_calls = ABSENT;
        return readable;
    }
    size_t length = 0;
    while (length < line.length && is_letter(line.start[length]))
        length++;
    Text key = text_before(line, length);
    char separator = text_first(text_from(line, length));
    if (separator != '=')
        return separator == ':' && callgrind_read_header(reader, line);
    Text value = text_trim_start(text_from(line, length + 1));
    if (text_is(key, "calls"))
        return read_calls(reader, value);
    if (text_is(key, "fn"))
        reader->pending_calls = ABSENT;
    return callgrind_read_name(reader, key, value);
}

static void read_lines(Reader *reader) {
    Parse *parse = reader->parse;
    size_t skipped_inside = 0;
    for (Text line;;) {
        while (read_usual_costs(reader))
            skipped_inside = parse->skipped_lines;
        if (!lines_next(&parse->lines, &line))
            break;
        line = text_trim_start(line);
        if (!line.length || text_first(line) == '#')
            continue;
        if (read_line(reader, line)) {
            skipped_inside = parse->skipped_lines;
        } else if (reader->function != NO_ID) {
            parse_skip_line(parse);
            if (is_cost_line(line))
                skipped_inside = parse->skipped_lines;
        }
        if (parse->lines.unterminated && is_cost_line(line) && reader->function != NO_ID)
            builder_note(reader->builder, "The last line has no line end, so it may be cut short.");
    }
    parse->skipped_lines = skipped_inside; /* the rest is text after the profile */
}

static void free_reader(Reader *reader) {
    ARRAY_EACH (event, reader->events) {
        ARRAY_FREE(event->self);
        ARRAY_FREE(event->outermost);
    }
    ARRAY_FREE(reader->events);
    ARRAY_FREE(reader->names);
    ARRAY_FREE(reader->routines);
    ARRAY_FREE(reader->tasks);
    ARRAY_FREE(reader->calls);
    ARRAY_FREE(reader->frames.pairs);
    ARRAY_FREE(reader->functions.pairs);
    id_map_free(&reader->task_ranks);
    id_map_free(&reader->frames.numbers);
    id_map_free(&reader->functions.numbers);
    id_map_free(&reader->modules);
    id_map_free(&reader->instructions);
    id_map_free(&reader->long_names);
    id_map_free(&reader->object_ids);
    id_map_free(&reader->file_ids);
    id_map_free(&reader->name_ids);
    id_map_free(&reader->name_of_string);
}

static void parse_callgrind(Parse *parse) {
    Reader reader = {.parse = parse,
                     .builder = parse->builder,
                     .position_count = 1,
                     .address_position = MOST_POSITIONS,
                     .callee = {NO_ID, NO_ID, NO_ID},
                     .function = NO_ID,
                     .header = task_named(0),
                     .has_new_header = true,
                     .block = 1,
                     .pending_calls = ABSENT};
    read_lines(&reader);
    bool closes_its_files = reader.writer != WRITER_OTHER && reader.writer != WRITER_PPROF;
    if (reader.pending_calls != ABSENT || (closes_its_files && !reader.closed))
        parse_cut_off(parse);
    if (!reader.events.count)
        error_set(parse->error, "it has no 'events:' line; include the start of the file");
    if (!error_is_set(parse->error))
        callgrind_store(&reader);
    free_reader(&reader);
}

static Score probe_callgrind(const Preview *preview) {
    bool has_events = false;
    bool after_name = false;
    Score score = SCORE_NONE;
    for (Text rest = preview->lines; rest.length;) {
        Text line = text_trim_start(text_take_until(&rest, '\n'));
        bool is_name = text_starts_with(line, "fn=");
        if (text_is(line, "# callgrind format") || (has_events && is_name))
            return SCORE_CERTAIN;
        if (after_name && is_cost_line(line))
            score = SCORE_POSSIBLE;
        after_name = is_name;
        has_events |= text_starts_with(line, "events:");
    }
    return score;
}

const Format CALLGRIND_FORMAT = {
    .name = "callgrind",
    .description = "Callgrind, Cachegrind and Xdebug",
    .recording = "valgrind --tool=callgrind ./program",
    .advice = "Callgrind records callers; for whole stacks use perf record -g.",
    .lines_advice = "The profiler found no debug information for it. Build that code with -g.",
    .probe = probe_callgrind,
    .parse = parse_callgrind,
};
