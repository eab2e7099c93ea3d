/* A Lua call-count listing: `file:line[:name] count`, and under it the function's source line. */
#include "model/base/id_map.h"
#include "parsers/formats/lua/lua_label.h"
#include "parsers/shared/format.h"
#include "parsers/shared/symbol_location.h"

enum { CONSOLE_WIDTH = 80, MOST_SOURCE_LINES = 3 };

typedef struct {
    Text file, name;
    uint32_t line;
    int64_t calls;
} CallLine;

/* The source text under one row. */
typedef struct {
    Buffer text;
    size_t margin;     /* the row's own indentation */
    size_t last_width; /* of the line last added */
    size_t lines;
} Source;

typedef struct {
    Parse *parse;
    MetricId metric;
    IdMap functions; /* by file and line */
} Reader;

static bool take_line_number(Text *text, uint32_t *line) {
    *line = 0;
    return text_take_suffix(text, ":-1") || symbol_take_line(text, line);
}

static bool is_chunk_name(Text file) {
    if (text_first(file) == '[')
        return text_is(file, "[C]") || text_starts_with(file, "[string ");
    /* A semicolon would make it a folded stack, and a percentage another Lua profiler's row. */
    return text_ends_with(file, ".lua") && !text_contains(file, ";") && !text_contains(file, "% ");
}

static bool read_call_line(Text line, CallLine *row) {
    if (!text_to_digits(text_take_last_word(&line), &row->calls))
        return false;
    row->file = text_trim_start(line);
    row->name = text_of("");
    if (!take_line_number(&row->file, &row->line)) {
        size_t colon = text_find_last_byte(row->file, ':');
        if (colon == TEXT_NOT_FOUND)
            return false;
        row->name = text_from(row->file, colon + 1);
        row->file.length = colon;
        if (!take_line_number(&row->file, &row->line) || text_contains(row->name, ";"))
            return false;
    }
    return is_chunk_name(row->file);
}

static size_t indentation(Text line) {
    return line.length - text_trim_start(line).length;
}

/* With collapsed spaces, line widths cannot show a wrap, but a split "function" still can. */
static bool splits_keyword(Text before, Text after) {
    Text keyword = text_of("function");
    for (size_t at = 1; at < keyword.length && at <= before.length; at++)
        if (text_equal(text_from(before, before.length - at), text_before(keyword, at)) &&
            text_starts_with(after, keyword.start + at))
            return true;
    return false;
}

/* A line that was wrapped at a space has lost it, and is one short. */
static bool is_wrapped(const Source *source, Text line) {
    bool full = source->last_width == CONSOLE_WIDTH || source->last_width == CONSOLE_WIDTH - 1;
    return (full && indentation(line) <= 1) || splits_keyword(buffer_text(&source->text), line);
}

static bool add_source_line(Source *source, Text line) {
    line = text_from(line, MIN(source->margin, indentation(line)));
    if (is_wrapped(source, line)) {
        if (source->last_width == CONSOLE_WIDTH - 1)
            buffer_add_byte(&source->text, ' ');
    } else {
        if (source->lines == MOST_SOURCE_LINES ||
            (lua_has_definition(buffer_text(&source->text)) && !lua_has_definition(line)))
            return false;
        if (source->lines++)
            buffer_add_byte(&source->text, '\n');
    }
    buffer_add(&source->text, line);
    source->last_width = line.length;
    return true;
}

static bool mentions_location(Text line) {
    return text_contains(line, ".lua:");
}

/* Reads up to the first line that is not this row's source. */
static void read_source(Lines *lines, Source *source) {
    for (Text line; lines_next(lines, &line);) {
        CallLine next;
        if (!line.length && lua_has_definition(buffer_text(&source->text)))
            return;
        if (line.length && (read_call_line(line, &next) || mentions_location(line) ||
                            !add_source_line(source, line))) {
            lines_unread(lines);
            return;
        }
    }
}

static StringId label_of(Builder *builder, Text source) {
    Buffer label = {0};
    if (!lua_label(source, &label))
        buffer_add_string(&label, "(anonymous)");
    StringId name = builder_string(builder, buffer_text(&label));
    buffer_free(&label);
    return name;
}

/* A name is only what one caller called the function; its place is its identity. */
static FunctionId find_function(Reader *reader, Function function, Text source) {
    Builder *builder = reader->parse->builder;
    uint64_t place = id_pair(function.file, function.line);
    FunctionId id = function.line ? id_map_get(&reader->functions, place) : NO_ID;
    if (id != NO_ID) {
        builder_warn(builder, "Some functions are listed more than once, perhaps from several "
                              "runs; their counts are added. Split the file to see one.");
        return id;
    }
    if (!function.name)
        function.name = label_of(builder, source);
    id = builder_function(builder, &function);
    id_map_set(&reader->functions, place, id);
    if (source.length && function.line)
        builder_snippet(builder, function.file, function.line, source);
    return id;
}

static void read_entry(Reader *reader, const CallLine *line) {
    Parse *parse = reader->parse;
    Builder *builder = parse->builder;
    Function function = {.name = builder_string(builder, line->name),
                         .file = builder_string(builder, line->file),
                         .line = line->line};
    Buffer printed = {0};
    buffer_add(&printed, parse->lines.current);
    size_t number = parse->lines.number;
    Source source = {.margin = indentation(parse->lines.current)};
    read_source(&parse->lines, &source);
    FunctionId id = find_function(reader, function, buffer_text(&source.text));
    builder_excerpt(builder, id, number, buffer_text(&printed));
    ReportRow row = report_row(builder_entry(builder, id));
    row.self = row.calls = line->calls;
    builder_add_row(builder, reader->metric, &row);
    buffer_free(&printed);
    buffer_free(&source.text);
}

static void parse_lua_calls(Parse *parse) {
    Reader reader = {.parse = parse};
    reader.metric = builder_metric(parse->builder, text_of("calls"), text_of("calls"), SHAPE_FLAT);
    Metric *metric = builder_metric_at(parse->builder, reader.metric);
    metric->counts_calls = metric->omits_rows = true;
    builder_note(parse->builder, "These are call counts, not times. The listing leaves out rarely "
                                 "called functions, so percentages are of the listed calls.");
    for (Text line; lines_next(&parse->lines, &line);) {
        CallLine row;
        bool is_row = read_call_line(line, &row);
        if (is_row && parse->lines.unterminated)
            builder_note(parse->builder,
                         "The file ends within line %zu, whose count may be cut short.",
                         parse->lines.number);
        if (is_row)
            read_entry(&reader, &row);
        else if (parse->lines.unterminated && mentions_location(line))
            parse_cut_off(parse);
        else if (reader.functions.count && mentions_location(line))
            parse_skip_line(parse);
    }
    id_map_free(&reader.functions);
}

static Score probe(const Preview *preview) {
    size_t rows = 0;
    size_t definitions = 0;
    for (Text rest = preview->lines; rest.length;) {
        Text line = text_take_until(&rest, '\n');
        CallLine row;
        if (read_call_line(line, &row))
            rows++;
        else if (rows > definitions && lua_has_definition(line))
            definitions++;
    }
    /* Without source text, the rows could as well be folded stacks of one frame. */
    if (definitions > 1)
        return SCORE_CERTAIN;
    return definitions ? SCORE_LIKELY : rows > 1 ? SCORE_POSSIBLE : SCORE_NONE;
}

const Format LUA_CALLS_FORMAT = {
    .name = "lua-calls",
    .description = "a Lua call-count listing, with its source lines",
    .recording = "luajit profiler.lua script.lua > calls.txt",
    .advice = "This listing has no callers. For stacks, record with luajit -jp=G.",
    .probe = probe,
    .parse = parse_lua_calls,
};
