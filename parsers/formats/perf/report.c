/* Sorts the lines of a perf report into header, heading, rows and chains. */
#include "parsers/formats/perf/conventions.h"
#include "parsers/formats/perf/report_chains.h"
#include "parsers/formats/perf/report_header.h"
#include "parsers/formats/perf/report_hierarchy.h"
#include "parsers/formats/perf/review.h"
#include "parsers/shared/unnamed.h"

typedef struct {
    Parse *parse;
    ReportTable table;
    Hierarchy hierarchy;
    ChainReader chains;
    size_t row_column; /* where the first figure of the last row ends */
    double lost;
    Gap gap;
    Buffer scratch;
} Reader;

static Text without_scroll_bar(Text line) {
    static const char *const PARTS[] = {"▒", "◆", "░", "▮", "█", "│", "↑", "↓"};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        if (text_take_suffix(&line, PARTS[i]))
            break;
    return text_trim_end(line);
}

/* Takes the "+" or "-" that the TUI puts before a row that unfolds. Returns it, or NUL. */
static char take_fold_sign(Text *line) {
    Text rest = text_trim_start(*line);
    char sign = text_first(rest);
    if (!text_take_prefix(&rest, "+ ") && !text_take_prefix(&rest, "- ") &&
        !text_take_prefix(&rest, "+100.") && !text_take_prefix(&rest, "-100."))
        return 0;
    *line = text_from(text_trim_start(*line), 1);
    return sign;
}

static bool starts_with_percent(Text line) {
    double percent = 0;
    take_fold_sign(&line);
    line = text_trim_start(line);
    return perf_take_percent(&line, &percent);
}

static bool has_rows(const Reader *reader) {
    return reader->table.rows.count || reader->hierarchy.depth;
}

static void finish_table(Reader *reader) {
    hierarchy_close_row(&reader->hierarchy, &reader->table, reader->parse);
    table_finish(&reader->table, reader->parse);
    reader->hierarchy = (Hierarchy){0};
    reader->chains.reading = reader->chains.in_browser = false;
    reader->gap = (Gap){0};
}

static void finish_table_with_rows(Reader *reader) {
    if (has_rows(reader))
        finish_table(reader);
}

static bool read_header_line(Reader *reader, Text line) {
    ReportTable *table = &reader->table;
    Builder *builder = reader->parse->builder;
    ReportLayout layout;
    Text value = line;
    ColumnKind elided = header_take_elided(&value);
    if (elided != COLUMN_KINDS) {
        finish_table_with_rows(reader);
        table->elided[elided] = builder_string(builder, value);
    } else if (header_opens_table(line)) {
        finish_table_with_rows(reader);
        table->layout.count = 0;
        table->event_count = 0;
        header_read_samples(table, builder, line);
    } else if (layout_read_heading(&layout, line)) {
        finish_table_with_rows(reader);
        table->layout = layout;
    } else {
        reader->lost += (double)header_lost_samples(line);
        return layout_read_rule(&table->layout, line) || header_read_fact(table, builder, line);
    }
    parse_keep_line(reader->parse, NO_ID);
    return true;
}

static bool infer_layout(Reader *reader, Text row) {
    ReportTable *table = &reader->table;
    bool expected = table->events.count || perf_find_marker(row) != TEXT_NOT_FOUND;
    if (!expected || !layout_infer(&table->layout, row, table_events(table)))
        return false;
    if (layout_has(&table->layout, COLUMN_CHILDREN))
        builder_note(reader->parse->builder, "The table has no heading, so its first two "
                                             "percentages are taken to be Children and Self.");
    if (layout_has(&table->layout, COLUMN_OBJECT) && !layout_has(&table->layout, COLUMN_COMMAND))
        builder_note(reader->parse->builder, "The table has no heading, so the column before the "
                                             "symbols is taken to be the shared object.");
    return true;
}

/* Without symbol markers such as "[.]", a line of a call chain can look like a row. */
static bool belongs_to_chain(const Reader *reader, Text row, size_t column, bool indented) {
    if (!reader->table.rows.count || perf_find_marker(row) != TEXT_NOT_FOUND)
        return false;
    const ChainReader *chains = &reader->chains;
    if (chains->in_browser)
        return reader->table.layout.last_level ? column > reader->row_column
                                               : column != reader->row_column;
    bool is_folded_path = text_contains(row, ";") || (chains->spaced && !indented);
    return is_folded_path && !text_contains(text_trim(row), "  ");
}

static bool read_plain_row(Reader *reader, Text row) {
    ReportTable *table = &reader->table;
    Cells cells;
    if (!cells_read_row(&cells, &table->layout, table_events(table), row))
        return false;
    table_add_row(table, reader->parse, &cells);
    return true;
}

static bool read_row(Reader *reader, Text line) {
    ReportTable *table = &reader->table;
    Text row = line;
    char sign = take_fold_sign(&row);
    if (!table->layout.count && !infer_layout(reader, row))
        return false;
    size_t column = text_find_byte(line, '%');
    bool indented = sign || is_blank(text_first(line));
    bool aligned = indented && text_contains(text_trim(row), "  ");
    row = layout_widen(&table->layout, row, &reader->scratch);
    if (belongs_to_chain(reader, row, column, indented))
        return false;
    if (!(table->layout.last_level ? hierarchy_read_row(&reader->hierarchy, table, reader->parse,
                                                        row, aligned ? column : 0)
                                   : read_plain_row(reader, row)))
        return false;
    reader->row_column = column;
    bool takes_chains = !reader->hierarchy.childless;
    chains_start_row(&reader->chains, line, takes_chains && sign == '-');
    reader->chains.reading = takes_chains;
    gap_close(&reader->gap, reader->parse);
    return true;
}

static void read_table_line(Reader *reader, Text line) {
    if (line.length && read_row(reader, line))
        return;
    if (text_starts_with_phrase(line, "no entry >=")) {
        hierarchy_close_row(&reader->hierarchy, &reader->table, reader->parse);
        return;
    }
    if (chains_read_line(&reader->chains, &reader->table, reader->parse->builder, line) ||
        !reader->table.layout.count)
        return;
    gap_add(&reader->gap, reader->parse);
    if (starts_with_percent(line))
        gap_close(&reader->gap, reader->parse);
}

/* A last line without a line end is often whole, so a row that ends in text is kept, with a note.
 */
static void read_unterminated_line(Reader *reader, Text line) {
    const ReportLayout *layout = &reader->table.layout;
    bool ends_in_figure =
        layout->count && column_is_figure(layout->columns[layout->count - 1].kind);
    if (!ends_in_figure && read_row(reader, line)) {
        builder_note(reader->parse->builder,
                     "The last row has no line end, so its name may be cut short.");
        return;
    }
    char first = text_first(text_trim_start(line));
    bool in_chain = reader->chains.reading && reader->chains.path.count;
    if (has_rows(reader) && (ends_in_figure || is_digit(first) || strchr("|+-", first) ||
                             (in_chain && !reader->chains.after_blank)))
        parse_cut_off(reader->parse);
}

static void parse_report(Parse *parse) {
    Reader reader = {.parse = parse};
    for (Text line; lines_next(&parse->lines, &line);) {
        line = without_scroll_bar(line);
        if (read_header_line(&reader, line))
            reader.chains.reading = false;
        else if (parse->lines.unterminated && line.length)
            read_unterminated_line(&reader, line);
        else
            read_table_line(&reader, line);
    }
    finish_table(&reader);
    perf_warn_of_losses(parse->builder, reader.lost);
    ARRAY_FREE(reader.chains.path);
    buffer_free(&reader.scratch);
}

static void review_report(Builder *builder) {
    perf_join_core_kinds(builder);
    unnamed_review(builder);
}

static Score probe_report(const Preview *preview) {
    bool announced = false;
    Score score = SCORE_NONE;
    for (Text rest = preview->lines; rest.length;) {
        Text line = without_scroll_bar(text_take_until(&rest, '\n'));
        ReportLayout layout;
        /* perf diff has rows of the same shape, with other meanings. */
        if (text_starts_with_phrase(line, "# Baseline"))
            return SCORE_NONE;
        announced = announced || header_opens_table(line);
        if (layout_read_heading(&layout, line) &&
            (announced || text_contains(line, "Overhead") || text_contains(line, "Shared Object")))
            return SCORE_CERTAIN;
        if (starts_with_percent(line) && (announced || perf_find_marker(line) != TEXT_NOT_FOUND))
            score = announced ? SCORE_CERTAIN : SCORE_LIKELY;
    }
    return score;
}

const Format PERF_REPORT_FORMAT = {
    .name = "perf-report",
    .description = "the text of perf report, with or without call chains",
    .recording = "perf record -g PROGRAM && perf report --stdio",
    .advice = "For callers, record with perf record -g and open perf.data itself.",
    .lines_advice = "For lines, open perf.data itself, or report with --sort sym,srcline.",
    .names_commands = true,
    .probe = probe_report,
    .parse = parse_report,
    .review = review_report,
};
