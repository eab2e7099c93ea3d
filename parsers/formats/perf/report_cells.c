#include "parsers/formats/perf/report_cells.h"

#include "model/base/memory.h"

#include <math.h>

enum { LONGEST_COMMAND = 15 }; /* the kernel's limit */

/* Neighbouring columns, and where their cells go. */
typedef struct {
    const ReportColumn *first, *end;
    size_t events;
    Cells *cells;
} Span;

void cells_clear(Cells *cells, size_t events) {
    cells->guessed = false;
    for (size_t kind = 0; kind < COLUMN_KINDS; kind++)
        cells->text[kind] = text_of("");
    for (size_t event = 0; event < events; event++)
        cells->figures[event] = (RowFigures){{NAN, NAN, NAN, NAN, NAN}};
}

static bool take_figures(Cells *cells, ColumnKind kind, size_t events, Text *text) {
    for (size_t event = 0; event < events; event++) {
        Text word = text_take_word(text);
        bool is_count = kind == COLUMN_SAMPLES || kind == COLUMN_PERIOD;
        bool has_sign = !is_count && text_take_suffix(&word, "%");
        /* Old versions print no percent sign under -t. */
        bool is_share = kind == COLUMN_SELF || kind == COLUMN_CHILDREN;
        if (is_share && !has_sign && !text_contains(word, "."))
            return false;
        double *figure = &cells->figures[event].of[kind];
        if (!is_digit(text_first(word)) ||
            !(has_sign ? text_take_local_decimal : text_take_decimal)(&word, figure) || word.length)
            return false;
    }
    return true;
}

static bool store(Span span, const ReportColumn *column, Text cell) {
    ColumnKind kind = column->kind;
    cell = text_trim(cell);
    if (column_is_figure(kind))
        return take_figures(span.cells, kind, span.events, &cell) && !cell.length;
    if (kind != COLUMN_OTHER_TEXT || !span.cells->text[kind].length)
        span.cells->text[kind] = cell;
    if (kind == COLUMN_SYMBOL)
        return perf_find_marker(cell) == 0;
    return cell.length || kind == COLUMN_SOURCE_FILE || kind == COLUMN_SOURCE_LINE;
}

static bool split_at_rule(Span span, Text line) {
    for (const ReportColumn *column = span.first; column < span.end; column++) {
        size_t end = column + 1 < span.end ? column[1].offset : line.length;
        if (end < line.length && !text_ends_with(text_before(line, end), "  "))
            return false;
        if (!store(span, column, text_from(text_before(line, end), column->offset)))
            return false;
    }
    return true;
}

static bool split_at_gaps(Span span, Text text) {
    Text cells[MAX_REPORT_COLUMNS];
    size_t count = (size_t)(span.end - span.first);
    for (size_t i = 0; i < count; i++) {
        cells[i] = text_before(text, MIN(text_find(text, "  "), text_find_byte(text, '\t')));
        text = text_trim_start(text_from(text, cells[i].length));
        if (!cells[i].length)
            return false;
    }
    bool fits = !text.length;
    for (size_t i = 0; fits && i < count; i++)
        fits = store(span, span.first + i, cells[i]);
    return fits;
}

static size_t words_in(Span span, const ReportColumn *column) {
    return column_is_figure(column->kind) ? span.events : column->words;
}

static Text take_first_cell(Span span, const ReportColumn *column, Text *text) {
    Text whole = *text;
    size_t words = text_starts_with_phrase(whole, "[JIT] tid") ? 3 : words_in(span, column);
    while (words--)
        text_take_word(text);
    text_take_phrase(text, "(deleted)");
    return text_before(whole, whole.length - text->length);
}

static Text take_last_cell(Span span, const ReportColumn *column, Text *text) {
    if (column->kind == COLUMN_OBJECT)
        return perf_take_last_object(text);
    Text whole = *text;
    size_t gap = text_find_last(whole, "  ");
    for (size_t words = words_in(span, column); words; words--)
        text_take_last_word(text);
    if (gap != TEXT_NOT_FOUND && words_in(span, column) == 1)
        *text = text_trim_end(text_before(whole, gap));
    Text cell = text_trim(text_from(whole, text->length));
    bool names_file = text_contains(cell, ".") && text_last(cell) != ')' && text->length > 3 &&
                      !text_contains(cell, ":") && !text_contains(cell, "+");
    if (column->kind == COLUMN_SOURCE_FILE && !names_file) {
        *text = whole;
        return text_of("");
    }
    return cell;
}

/* The column that gets the words which no other column accounts for. */
static const ReportColumn *widest_column(Span span) {
    static const ColumnKind LIKELIEST[] = {COLUMN_SYMBOL, COLUMN_TASK, COLUMN_COMMAND,
                                           COLUMN_OTHER_TEXT, COLUMN_OBJECT};
    for (size_t i = 0; i < COUNT_OF(LIKELIEST); i++)
        for (const ReportColumn *column = span.first; column < span.end; column++)
            if (column->kind == LIKELIEST[i])
                return column;
    return span.first;
}

/* Words that make a command too long belong to the shared object after it. */
static void settle_command(Cells *cells) {
    Text *command = &cells->text[COLUMN_COMMAND];
    Text *object = &cells->text[COLUMN_OBJECT];
    while (command->length > LONGEST_COMMAND && text_contains(*command, " ")) {
        const char *start = text_take_last_word(command).start;
        *object = (Text){start, (size_t)(object->start - start) + object->length};
    }
    cells->guessed =
        text_first(*object) != '[' && (text_contains(*command, " ") || text_contains(*object, " "));
}

static bool split_at_words(Span span, Text text) {
    const ReportColumn *widest = widest_column(span);
    for (const ReportColumn *column = span.first; column < widest; column++)
        if (!store(span, column, take_first_cell(span, column, &text)))
            return false;
    for (const ReportColumn *column = span.end - 1; column > widest; column--)
        if (!store(span, column, take_last_cell(span, column, &text)))
            return false;
    if (!store(span, widest, text))
        return false;
    if (widest->kind == COLUMN_COMMAND && widest + 1 < span.end && widest[1].kind == COLUMN_OBJECT)
        settle_command(span.cells);
    for (const ReportColumn *column = widest + 1; column < span.end; column++)
        if (column->kind == COLUMN_COMMAND || column->kind == COLUMN_TASK)
            span.cells->guessed |= text_contains(text_from(text, PERF_MARKER_LENGTH), " ");
    return true;
}

static bool split(Span span, Text text) {
    text = text_trim(text);
    if (span.first == span.end)
        return !text.length;
    return split_at_gaps(span, text) || split_at_words(span, text);
}

/* -v prints an address and a letter before each symbol. */
static Text without_address(Text text) {
    Text rest = text;
    bool verbose =
        text_take_last_word(&rest).length == 1 && text_first(text_take_last_word(&rest)) == '0';
    return verbose ? rest : text;
}

static bool split_around_symbol(Span span, Text text) {
    const ReportColumn *symbol = span.first < span.end ? widest_column(span) : NULL;
    if (!symbol || symbol->kind != COLUMN_SYMBOL)
        return split(span, text);
    size_t marker = perf_find_marker(text);
    Span before = span;
    before.end = span.first = symbol;
    return marker != TEXT_NOT_FOUND && split(before, without_address(text_before(text, marker))) &&
           split(span, text_from(text, marker));
}

bool cells_take_figures(Cells *cells, const ReportLayout *layout, size_t events, Text *line) {
    cells_clear(cells, events);
    for (size_t i = 0, count = layout_leading_figures(layout); i < count; i++)
        if (!take_figures(cells, layout->columns[i].kind, events, line))
            return false;
    return line->length > 0;
}

bool cells_read_row(Cells *cells, const ReportLayout *layout, size_t events, Text line) {
    Span span = {layout->columns, layout->columns + layout->count, events, cells};
    cells_clear(cells, events);
    if (layout->ruled && !text_contains(line, "\t") && split_at_rule(span, line))
        return true;
    span.first += layout_leading_figures(layout);
    return cells_take_figures(cells, layout, events, &line) && split_around_symbol(span, line);
}

bool cells_read_level(Cells *cells, const ReportLayout *layout, size_t level, Text text) {
    const ReportColumn *end = layout->columns + layout->count;
    Span span = {layout->columns + layout_leading_figures(layout), NULL, 1, cells};
    while (span.first < end && span.first->level < level)
        span.first++;
    for (span.end = span.first; span.end < end && span.end->level == level;)
        span.end++;
    return split_around_symbol(span, text);
}
