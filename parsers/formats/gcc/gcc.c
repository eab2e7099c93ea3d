/* gcc -ftime-report: a table of passes for each translation unit, anywhere in a build's log. */
#include "parsers/formats/gcc/gcc_report.h"
#include "parsers/formats/gcc/gcc_units.h"

typedef struct {
    Parse *parse;
    GccReport report;
    GccUnits units;
    ARRAY(size_t) unfinished; /* tables that have not printed their TOTAL, oldest first */
    bool in_table;            /* the last table is among them */
    FunctionId last_pass;
} Reader;

static void start_table(Reader *reader) {
    GccTable table = {.first_row = reader->report.rows.count,
                      .number = gcc_units_add_table(&reader->units)};
    ARRAY_PUSH(reader->unfinished, reader->report.tables.count);
    ARRAY_PUSH(reader->report.tables, table);
    reader->in_table = true;
    reader->last_pass = NO_ID;
}

/* Rows after a TOTAL continue a table that another compiler's table interrupted. The rows cannot be
 * told apart, so everything since the interrupted table's heading becomes one unit. */
static void resume_table(Reader *reader) {
    reader->report.tables.count = ARRAY_LAST(reader->unfinished) + 1;
    ARRAY_LAST(reader->report.tables).mixed = true;
    reader->in_table = true;
    builder_note(reader->parse->builder,
                 "Compilers printed their tables into each other. Those are added up as \"mixed "
                 "units\"; build with make -O or ninja to keep them apart.");
}

static uint32_t phase_flags(Text name) {
    bool front = text_contains(name, "setup") || text_contains(name, "parsing") ||
                 text_contains(name, "deferred");
    return front ? FUNCTION_FRONT_END : FUNCTION_BACK_END;
}

static FunctionId add_function(Builder *builder, GccRowKind kind, Text name) {
    StringId id = builder_string(builder, name);
    uint32_t flags = kind == GCC_PHASE ? phase_flags(name) : 0;
    return builder_function(builder, &(Function){.name = id, .phase = id, .flags = flags});
}

static void add_row(Reader *reader, GccRow row, Text name) {
    Parse *parse = reader->parse;
    /* Without a heading, only the first row, "phase setup", shows that a new table starts. */
    if (!reader->in_table && reader->unfinished.count && !text_is(name, "phase setup"))
        resume_table(reader);
    else if (!reader->in_table)
        start_table(reader);
    if (row.kind == GCC_TOTAL) {
        reader->unfinished.count--;
        reader->in_table = false;
    } else {
        row.function = add_function(parse->builder, row.kind, name);
        parse_keep_line(parse, row.function);
    }
    if (row.kind == GCC_DETAIL)
        row.parent = reader->last_pass;
    else
        reader->last_pass = row.function;
    ARRAY_PUSH(reader->report.rows, row);
}

static void read_line(Reader *reader, Text line) {
    Parse *parse = reader->parse;
    GccRow row;
    Text name;
    if (gcc_is_heading(line)) {
        start_table(reader);
        parse_keep_line(parse, NO_ID);
    } else if (gcc_read_row(line, &row, &name)) {
        /* Only the TOTAL row ends in a figure, so a cut there may have removed digits and the
         * unit. */
        if (row.kind == GCC_TOTAL && parse->lines.unterminated && is_digit(text_last(line)))
            parse_cut_off(parse);
        else
            add_row(reader, row, name);
    } else if (reader->in_table && parse->lines.unterminated) {
        parse_cut_off(parse);
    } else if (reader->unfinished.count && gcc_is_broken_row(line)) {
        parse_skip_line(parse);
        reader->last_pass = NO_ID;
    } else {
        gcc_units_read(&reader->units, line);
    }
}

static void parse_gcc(Parse *parse) {
    Reader reader = {.parse = parse, .units.builder = parse->builder};
    for (Text line; lines_next(&parse->lines, &line);)
        read_line(&reader, line);
    if (reader.in_table)
        parse_cut_off(parse);
    if (reader.unfinished.count > (reader.in_table ? 1 : 0))
        builder_warn_incomplete(
            parse->builder,
            "A table ends before its TOTAL, so it may lack rows. Build with make -O or ninja.");
    gcc_units_finish(&reader.units, &reader.report);
    gcc_store(parse->builder, &reader.report);
    ARRAY_FREE(reader.unfinished);
    ARRAY_FREE(reader.report.rows);
    ARRAY_FREE(reader.report.tables);
}

static Score probe(const Preview *preview) {
    size_t rows = 0;
    for (Text rest = preview->lines; rest.length;) {
        Text line = text_take_until(&rest, '\n');
        GccRow row;
        Text name;
        if (gcc_is_heading(line))
            return SCORE_CERTAIN;
        rows += gcc_read_row(line, &row, &name) && row.kind != GCC_TOTAL;
    }
    return rows ? SCORE_LIKELY : SCORE_NONE;
}

const Format GCC_TIME_REPORT_FORMAT = {
    .name = "gcc-time-report",
    .description = "GCC's tables of compiler passes, alone or in a build log",
    .recording = "make -O CXX='g++ -ftime-report' > build.log 2>&1",
    .advice = "Add -ftime-report-details to see which pass ran inside which.",
    .row_shape = "a name, a colon, one or three times, and memory",
    .probe = probe,
    .parse = parse_gcc,
};
