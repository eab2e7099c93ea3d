/* The callgrind format, which cachegrind, Xdebug and many converters write too. */
#include "parsers/formats/callgrind/reader.h"

static bool take_long_number(Text *text, int64_t *value) {
    uint64_t address = 0;
    if (!text_starts_with(*text, "0x"))
        return text_take_digits(text, value);
    bool taken = text_take_hex(text, &address);
    *value = (int64_t)(address & INT64_MAX);
    return taken;
}

/* Takes a word that is a number with an optional sign, or `placeholder`, which has the value 0.
 * `mark` is its first byte. Most of a file is short decimal numbers, which cannot overflow. */
static inline bool take_figure(Text *text, char placeholder, char *mark, int64_t *value) {
    enum { SAFE_DIGITS = 18 };
    const char *at = text->start;
    const char *end = at + text->length;
    char first = *mark = text_first(*text);
    at += (first == '+') | (first == '-') | (first == placeholder);
    const char *digits = at;
    uint64_t number = 0;
    for (; at < end && is_digit(*at); at++)
        number = number * 10 + (uint64_t)(*at - '0');
    *value = (int64_t)number;
    if (at - digits > SAFE_DIGITS || (at < end && !is_blank(*at))) {
        Text rest = {digits, (size_t)(end - digits)};
        if (!take_long_number(&rest, value) || (rest.length && !is_blank(*rest.start)))
            return false;
        at = rest.start;
    }
    if ((at == digits) != (first == placeholder))
        return false;
    *value = first == '-' ? -*value : *value;
    while (at < end && is_blank(*at))
        at++;
    *text = (Text){at, (size_t)(end - at)};
    return true;
}

static inline bool take_positions(const Reader *reader, Text *text, Position *position) {
    *position = (Position){0};
    for (size_t i = 0; i < reader->position_count; i++) {
        char mark = 0;
        int64_t value = 0;
        if (!take_figure(text, '*', &mark, &value))
            return false;
        if (i == reader->line_position &&
            __builtin_add_overflow(is_digit(mark) ? 0 : reader->base.line, value, &position->line))
            return false;
        if (i == reader->address_position)
            position->address =
                (int64_t)((is_digit(mark) ? 0 : (uint64_t)reader->base.address) + (uint64_t)value);
    }
    return true;
}

static void settle_position(Reader *reader, bool is_self_cost) {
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
    reader->base = reader->position;
}

static bool read_costs(Reader *reader, Text text) {
    Position position;
    if (reader->function == NO_ID || !take_positions(reader, &text, &position))
        return false;
    reader->position = position;
    int64_t costs[LIMIT_METRICS];
    size_t count = 0;
    for (char mark = 0; text.length; count++)
        if (count == reader->column_count || !take_figure(&text, '.', &mark, &costs[count]))
            return false;
    settle_position(reader, count && reader->pending_calls == ABSENT);
    if (reader->pending_calls != ABSENT)
        callgrind_add_call(reader, costs, count);
    else if (count)
        callgrind_add_self(reader, costs, count);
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
    for (Text line; lines_next(&parse->lines, &line);) {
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
