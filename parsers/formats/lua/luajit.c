/* LuaJIT's -jp report. It has no heading, and follows whatever the program itself printed. */
#include "parsers/formats/lua/luajit_lines.h"
#include "parsers/shared/damage.h"
#include "parsers/shared/symbol_location.h"

typedef struct {
    LuajitLevel level;
    int64_t amount;
    StringId label, printed;
    size_t number;
} Row;

/* A run of rows in falling order, which may be the report. */
typedef struct {
    size_t first, end;
    int64_t last_amount, least_sum;
    LuajitEvidence evidence;
    bool is_percent;
} Table;

typedef struct {
    Parse *parse;
    Builder *builder;
    ARRAY(Row) rows;
    ARRAY(Table) tables;
    bool in_table;
    StringId file; /* whose annotated source is being read */
    int64_t line;
    MetricId metric;
    bool by_zone; /* the indented rows are zones, whose names could pass for functions */
} Reader;

static void add_row(Reader *reader, const LuajitRow *row, Text label) {
    const Lines *lines = &reader->parse->lines;
    ARRAY_PUSH(reader->rows, (Row){row->level, row->amount, builder_string(reader->builder, label),
                                   builder_string(reader->builder, lines->current), lines->number});
    Table *table = &ARRAY_LAST(reader->tables);
    table->end = reader->rows.count;
    table->evidence = MAX(table->evidence, row->evidence);
    if (row->level == LUAJIT_TOP) {
        table->last_amount = row->amount;
        /* In half percents, since each row may have been rounded up by one. */
        table->least_sum += row->is_percent ? MAX(2 * row->amount - 1, 0) : 0;
    }
}

static bool continues_table(const Reader *reader, const LuajitRow *row) {
    if (!reader->in_table)
        return false;
    const Table *table = &ARRAY_LAST(reader->tables);
    if (row->is_percent != table->is_percent)
        return false;
    if (row->level != LUAJIT_TOP)
        return true;
    return (reader->file || row->amount <= table->last_amount) &&
           (!row->is_percent || table->least_sum + 2 * row->amount - 1 <= 200);
}

static void place_row(Reader *reader, const LuajitRow *row, Text label) {
    if (!continues_table(reader, row)) {
        reader->in_table = row->level == LUAJIT_TOP;
        if (!reader->in_table) {
            parse_skip_line(reader->parse);
            return;
        }
        ARRAY_PUSH(reader->tables,
                   (Table){.first = reader->rows.count, .is_percent = row->is_percent});
    }
    add_row(reader, row, label);
}

static void read_source_line(Reader *reader, LuajitRow *row) {
    uint32_t line = (uint32_t)reader->line++;
    builder_snippet(reader->builder, reader->file, line, row->label);
    if (row->amount < 0)
        return;
    Buffer label = {0};
    buffer_printf(&label, "%s:%u", profile_string(builder_profile(reader->builder), reader->file),
                  line);
    row->evidence = LUAJIT_OWN_NAME;
    place_row(reader, row, buffer_text(&label));
    buffer_free(&label);
}

static void read_line(Reader *reader, Text line) {
    LuajitRow row;
    Text file;
    if (luajit_source_title(line, &file)) {
        reader->in_table &= reader->file != 0;
        reader->file = builder_string(reader->builder, file);
        reader->line = 1;
    } else if (reader->file && luajit_source_line(line, &row)) {
        read_source_line(reader, &row);
    } else if (reader->file && text_take_phrase(&line, "@@")) {
        if (!text_take_digits(&line, &reader->line) || reader->line > UINT32_MAX) {
            reader->line = 1;
            parse_skip_line(reader->parse);
        }
    } else if (!reader->file && luajit_row(line, &row)) {
        place_row(reader, &row, damage_final_name(reader->parse, row.label));
    } else if (line.length) {
        if (reader->in_table && reader->parse->lines.unterminated && is_digit(text_first(line)))
            parse_cut_off(reader->parse);
        reader->in_table &= reader->file != 0;
    }
}

/* `file:name`, `file:line`, or a bare name. */
static FunctionId find_function(Builder *builder, Text frame) {
    Function function = {0};
    Text file = frame;
    size_t colon = text_find_last_byte(frame, ':');
    if (symbol_take_line(&file, &function.line) || text_take_suffix(&file, ":0")) {
        function.file = builder_string(builder, file);
    } else if (colon != TEXT_NOT_FOUND && colon + 1 < frame.length) {
        function.file = builder_string(builder, text_before(frame, colon));
        frame = text_from(frame, colon + 1);
    }
    function.name = builder_string(builder, frame);
    return builder_function(builder, &function);
}

static Text label_of(const Reader *reader, const Row *row) {
    return profile_text(builder_profile(reader->builder), row->label);
}

static void add_arc(Reader *reader, Text caller, FunctionId callee, double amount) {
    Builder *builder = reader->builder;
    FrameId frame = builder_entry(builder, find_function(builder, luajit_take_frame(&caller)));
    builder_add_arc_cost(builder, builder_arc(builder, frame, callee, 0), reader->metric,
                         builder_amount(builder, reader->metric, amount), ABSENT);
    builder_metric_at(builder, reader->metric)->shape = SHAPE_ARCS_CALLEE_SELF;
}

static void keep_row(Reader *reader, const Row *row, FunctionId function) {
    builder_excerpt(reader->builder, function, row->number,
                    profile_text(builder_profile(reader->builder), row->printed));
}

/* Charges the innermost frame. `caller` applies where the label names no other. */
static FunctionId add_cost(Reader *reader, const Row *printed, double amount, Text caller) {
    Builder *builder = reader->builder;
    Text label = label_of(reader, printed);
    FunctionId function = find_function(builder, luajit_take_frame(&label));
    ReportRow row = report_row(builder_entry(builder, function));
    row.self = builder_amount(builder, reader->metric, amount);
    builder_add_row(builder, reader->metric, &row);
    keep_row(reader, printed, function);
    if (label.length || caller.length)
        add_arc(reader, label.length ? label : caller, function, amount);
    return function;
}

/* Stores a row and the `count` indented rows under it. */
static void store_entry(Reader *reader, const Row *top, size_t count, bool is_percent) {
    Text label = label_of(reader, top);
    bool is_chain = text_contains(label, " < ") || text_contains(label, " > ");
    const Row *parts = top + 1;
    bool names_frames =
        count && !is_chain && !reader->by_zone && !luajit_is_state(label_of(reader, parts));
    /* With -s the row is a caller, and the samples were taken in the rows under it. */
    bool is_caller = names_frames && parts->level == LUAJIT_CALLEE;
    FunctionId function =
        is_caller ? NO_ID : add_cost(reader, top, (double)top->amount, text_of(""));
    for (const Row *part = parts; part < parts + count; part++) {
        double amount = (double)part->amount * (is_percent ? (double)top->amount / 100 : 1);
        if (is_caller) {
            add_cost(reader, part, amount, label);
            builder_metric_at(reader->builder, reader->metric)->amounts_estimated = is_percent;
            continue;
        }
        keep_row(reader, part, function);
        if (names_frames && part->level == LUAJIT_CALLER)
            add_arc(reader, label_of(reader, part), function, amount);
    }
}

static void store_table(Reader *reader, const Table *table) {
    Builder *builder = reader->builder;
    reader->metric =
        builder_metric(builder, text_of("samples"),
                       text_of(table->is_percent ? UNIT_PERCENT : "samples"), SHAPE_FLAT);
    for (size_t i = table->first; i < table->end; i++)
        reader->by_zone |= text_is(label_of(reader, &reader->rows.items[i]), "(none)");
    for (size_t top = table->first; top < table->end;) {
        size_t end = top + 1;
        while (end < table->end && reader->rows.items[end].level != LUAJIT_TOP)
            end++;
        store_entry(reader, &reader->rows.items[top], end - top - 1, table->is_percent);
        top = end;
    }
    Metric *metric = builder_metric_at(builder, reader->metric);
    metric->omits_rows = true;
    if (table->is_percent) {
        metric->stated_total = builder_amount(builder, reader->metric, 100);
        builder_add_remainder(builder, reader->metric, 0);
    } else {
        builder_note(builder, "LuaJIT hides small rows and prints no total, so percentages are of "
                              "the listed samples.");
    }
}

static void store_likeliest_table(Reader *reader) {
    const Table *best = reader->tables.items;
    ARRAY_EACH (table, reader->tables)
        if (table->evidence > best->evidence)
            best = table;
    store_table(reader, best);
    ARRAY_EACH (table, reader->tables) {
        if (table != best && table->evidence >= MIN(best->evidence, LUAJIT_SPACED)) {
            builder_warn_incomplete(
                reader->builder,
                "Rows near line %zu stand apart from the report that is shown, and are "
                "left out; split the file to see them.",
                reader->rows.items[table->first].number);
            return;
        }
    }
}

static void parse_luajit(Parse *parse) {
    Reader reader = {.parse = parse, .builder = parse->builder};
    for (Text line; lines_next(&parse->lines, &line);)
        read_line(&reader, text_trim_start(line));
    if (reader.tables.count)
        store_likeliest_table(&reader);
    ARRAY_FREE(reader.rows);
    ARRAY_FREE(reader.tables);
}

static Score probe(const Preview *preview) {
    size_t plausible = 0;
    bool has_command = false;
    bool has_title = false;
    int64_t last = 0;
    for (Text rest = preview->lines; rest.length;) {
        Text line = text_take_until(&rest, '\n');
        Text file;
        LuajitRow row;
        if (has_title && luajit_source_line(line, &row) && row.amount >= 0)
            return SCORE_LIKELY;
        if (!luajit_row(line, &row)) {
            has_title |= luajit_source_title(line, &file);
            has_command |= text_contains(line, "luajit") && text_contains(line, " -jp");
        } else if (row.evidence == LUAJIT_OWN_NAME || (has_command && row.evidence)) {
            return SCORE_LIKELY;
        } else if (row.is_percent && row.evidence) {
            plausible += row.evidence == LUAJIT_SPACED || row.amount <= last;
            last = row.amount;
        }
    }
    return plausible ? SCORE_POSSIBLE : SCORE_NONE;
}

const Format LUAJIT_FORMAT = {
    .name = "luajit",
    .description = "the report of LuaJIT's sampling profiler",
    .recording = "luajit -jp=Fs,profile.txt script.lua",
    .advice = "Record with -jp=Fs for callers, or with -jp=G for whole stacks.",
    .probe = probe,
    .parse = parse_luajit,
};
