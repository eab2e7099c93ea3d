/* The tables of ProFi and profiler.lua: `| file : function : line : time : percent : calls |`. */
#include "parsers/shared/damage.h"
#include "parsers/shared/table_text.h"

/* How far rounding, and the profiler's own start and stop, can take a row past the whole run. */
static const double MOST_PERCENT = 101;

typedef struct {
    Text file, name;
    int64_t line, calls;
    double seconds, percent; /* NAN unless they are numbers */
    bool closed;             /* by its last bar */
    bool too_short;          /* to measure, which profiler.lua prints as `~` */
} Row;

typedef struct {
    Parse *parse;
    MetricId metric;
    double total;
    Row longest;
    size_t rows, impossible;
    Gap gap;
} Reader;

/* Cells are taken from the right, because only the file can hold a colon. */
static Text take_last_cell(Text *line) {
    size_t colon = text_find_last_byte(*line, ':');
    Text cell = colon == TEXT_NOT_FOUND ? text_of("") : text_from(*line, colon + 1);
    line->length = colon == TEXT_NOT_FOUND ? 0 : colon;
    return text_trim(cell);
}

static double number_in(Text cell) {
    double value = 0;
    text_take_suffix(&cell, "%");
    return text_to_decimal(cell, &value) ? value : NAN;
}

static bool read_row(Text line, Row *row) {
    if (!text_take_prefix(&line, "|"))
        return false;
    size_t bar = text_find_last_byte(line, '|');
    row->closed = bar != TEXT_NOT_FOUND;
    line = text_before(line, bar);
    if (!text_to_digits(take_last_cell(&line), &row->calls))
        return false;
    row->percent = number_in(take_last_cell(&line));
    Text time = take_last_cell(&line);
    row->seconds = number_in(time);
    row->too_short = text_is(time, "~");
    Text place = take_last_cell(&line);
    row->name = take_last_cell(&line);
    row->file = text_trim(line);
    return text_take_integer(&place, &row->line) && !place.length && row->line <= UINT32_MAX &&
           row->file.length;
}

static bool read_total(Text line, double *total) {
    if (!text_take_phrase(&line, "| TOTAL TIME =") && !text_take_phrase(&line, "> Total time:") &&
        !text_take_phrase(&line, "Total time:"))
        return false;
    return text_take_decimal(&line, total) && *total >= 0;
}

static bool is_heading(Text line) {
    return text_starts_with_phrase(line, "| FILE : FUNCTION : LINE : TIME");
}

static bool is_possible(const Row *row) {
    return row->seconds >= 0 && row->percent >= 0 && row->percent <= MOST_PERCENT;
}

static void add_row(Reader *reader, const Row *printed) {
    Builder *builder = reader->parse->builder;
    Text name = printed->name.length ? printed->name : text_of("(anonymous)");
    Function function = {.name = builder_string(builder, name),
                         .file = builder_string(builder, printed->file),
                         .line = (uint32_t)MAX(printed->line, 0)};
    FunctionId id = builder_function(builder, &function);
    ReportRow row = report_row(builder_entry(builder, id));
    row.calls = printed->calls;
    if (is_possible(printed)) {
        row.total = builder_amount(builder, reader->metric, printed->seconds);
        row.total_percent = printed->percent;
        if (printed->percent > reader->longest.percent)
            reader->longest = *printed;
    } else if (!printed->too_short) {
        reader->impossible++;
    }
    if (!printed->closed)
        builder_note(builder, "A row lacks its closing bar, so its call count may be cut short.");
    builder_add_row(builder, reader->metric, &row);
    parse_keep_line(reader->parse, id);
    reader->rows++;
}

/* False where another run starts. */
static bool read_line(Reader *reader, Text line) {
    Row row;
    double total = 0;
    if (read_total(line, &total)) {
        if (!reader->rows)
            reader->total = total;
        return !reader->rows;
    }
    if (is_heading(line)) {
        if (!reader->rows)
            parse_keep_line(reader->parse, NO_ID);
        return !reader->rows;
    }
    if (read_row(line, &row)) {
        gap_close(&reader->gap, reader->parse);
        add_row(reader, &row);
    } else if (text_first(line) == '|' && reader->parse->lines.unterminated) {
        parse_cut_off(reader->parse);
    } else if (text_first(line) == '|' && reader->rows) {
        parse_skip_line(reader->parse);
    } else if (reader->rows && !is_rule(line)) {
        gap_widen(&reader->gap, reader->parse);
    }
    return true;
}

static void parse_profi(Parse *parse) {
    Builder *builder = parse->builder;
    Reader reader = {.parse = parse, .total = NAN};
    reader.metric = builder_metric(builder, text_of("time"), text_of(UNIT_SECONDS), SHAPE_FLAT);
    for (Text line; lines_next(&parse->lines, &line);) {
        if (!read_line(&reader, text_trim_start(line))) {
            damage_note_second_run(parse);
            break;
        }
    }
    if (reader.impossible)
        builder_warn(builder,
                     "The profiler printed impossible times, such as more than the whole run, in "
                     "%zu of %zu rows. Those are shown as unknown, and the rest may be wrong too. "
                     "Use luajit -jp instead.",
                     reader.impossible, reader.rows);
    if (isnan(reader.total) && reader.longest.percent > 0) {
        reader.total = reader.longest.seconds * 100 / reader.longest.percent;
        builder_note(builder, "The report lacks its total time, so the total is estimated from "
                              "its percentages.");
    }
    if (!isnan(reader.total))
        builder_metric_at(builder, reader.metric)->stated_total =
            builder_amount(builder, reader.metric, reader.total);
}

static Score probe(const Preview *preview) {
    Score score = SCORE_NONE;
    for (Text rest = preview->lines; rest.length;) {
        Text line = text_trim_start(text_take_until(&rest, '\n'));
        Row row;
        if (is_heading(line))
            return SCORE_CERTAIN;
        if (read_row(line, &row) && is_possible(&row))
            score = SCORE_LIKELY;
    }
    return score;
}

const Format PROFI_FORMAT = {
    .name = "profi",
    .description = "the tables of Lua's ProFi and profiler.lua",
    .recording = "ProFi:start() ... ProFi:stop() ProFi:writeReport('out.txt')",
    .advice = "This table has no self times or callers. For stacks, use luajit -jp=G.",
    .probe = probe,
    .parse = parse_profi,
};
