#include "parsers/formats/gprof/gprof_lines.h"

#include "parsers/shared/symbol_location.h"

#include <math.h>

enum { LONGEST_FIGURE = 24 };

/* Times and percentages always have a decimal point, which tells them from counts. */
static bool take_figure(Text *line, double *figure) {
    Text rest = text_trim_start(*line);
    double digits = 0;
    double divisor = 0; /* until the point */
    size_t end = 0;
    for (; end < rest.length && end < LONGEST_FIGURE; end++) {
        if (is_digit(rest.start[end])) {
            digits = digits * 10 + (rest.start[end] - '0');
            divisor *= 10;
        } else if (rest.start[end] == '.' && end && divisor == 0) {
            divisor = 1;
        } else {
            break;
        }
    }
    if (divisor < 10 || (end < rest.length && !is_blank(rest.start[end])))
        return false;
    *figure = digits / divisor;
    *line = text_trim_start(text_from(rest, end));
    return true;
}

/* `5`, `5+69` or `5/12`; `second` is the figure after `separator`. */
static bool take_calls(Text *line, char separator, int64_t *calls, int64_t *second) {
    Text rest = *line;
    int64_t first = 0;
    if (!text_take_digits(&rest, &first))
        return false;
    if (text_first(rest) == separator) {
        rest = text_from(rest, 1);
        if (!text_take_digits(&rest, second))
            return false;
    }
    if (!is_blank(text_first(rest)))
        return false;
    *calls = first;
    *line = text_trim_start(rest);
    return true;
}

static bool starts_name(Text text) {
    return text.length && !is_digit(text_first(text));
}

/* An index is in parentheses when its entry is not printed. */
static bool take_index(Text *text, int64_t *index) {
    char close = text_last(*text);
    if (close != ']' && close != ')')
        return false;
    size_t start = text->length - 1;
    while (start > 0 && is_digit(text->start[start - 1]))
        start--;
    Text digits = {text->start + start, text->length - 1 - start};
    if (start < 3 || text->start[start - 1] != (close == ']' ? '[' : '(') ||
        !is_blank(text->start[start - 2]) || !text_to_digits(digits, index))
        return false;
    *text = text_trim_end(text_before(*text, start - 1));
    return true;
}

/* Text after the index is a remark that someone added, and is ignored. */
static bool read_graph_label(Text text, GprofGraphLine *line) {
    if (!take_index(&text, &line->index)) {
        size_t close = text_find_last_byte(text, ']');
        if (close == TEXT_NOT_FOUND || !is_blank(text_first(text_from(text, close + 1))))
            return false;
        text = text_before(text, close + 1);
        if (!take_index(&text, &line->index))
            return false;
    }
    line->label = text;
    return starts_name(text);
}

bool gprof_flat_line(Text line, GprofFlatLine *row) {
    row->calls = ABSENT;
    if (!take_figure(&line, &row->percent) || !take_figure(&line, &row->cumulative) ||
        !take_figure(&line, &row->self))
        return false;
    int64_t recursive_calls = 0;
    double per_call = 0;
    if (take_calls(&line, '+', &row->calls, &recursive_calls) && take_figure(&line, &per_call) &&
        !take_figure(&line, &per_call))
        return false;
    row->label = line;
    return starts_name(line);
}

bool gprof_primary_line(Text line, GprofGraphLine *primary) {
    *primary = (GprofGraphLine){.calls = ABSENT, .recursive_calls = ABSENT};
    /* The leading index is cut to six characters, so only the trailing one counts. */
    int64_t leading_index = 0;
    if (!text_take_prefix(&line, "[") || !text_take_digits(&line, &leading_index))
        return false;
    text_take_prefix(&line, "]");
    if (!take_figure(&line, &primary->percent) || !take_figure(&line, &primary->self) ||
        !take_figure(&line, &primary->children))
        return false;
    take_calls(&line, '+', &primary->calls, &primary->recursive_calls);
    return read_graph_label(line, primary);
}

bool gprof_arc_line(Text line, GprofGraphLine *arc) {
    *arc = (GprofGraphLine){.self = NAN, .children = NAN, .calls = ABSENT};
    if (take_figure(&line, &arc->self) && !take_figure(&line, &arc->children))
        return false;
    int64_t all_calls = 0;
    bool has_calls = take_calls(&line, '/', &arc->calls, &all_calls) ||
                     take_calls(&line, '+', &arc->calls, &arc->recursive_calls);
    /* VTune only samples, so its arcs have times and no calls. */
    return (has_calls || !isnan(arc->self)) && read_graph_label(line, arc);
}

bool gprof_flat_heading(Text line, Text *unit) {
    if (!text_take_phrase(&line, "time ") && !text_take_phrase(&line, "% "))
        return false;
    *unit = text_take_word(&line);
    return text_equal(text_take_word(&line), *unit) && text_starts_with_phrase(line, "calls ") &&
           text_ends_with(line, "name");
}

bool gprof_graph_heading(Text line) {
    if (!text_take_phrase(&line, "index %"))
        return false;
    text_take_phrase(&line, "time");
    return text_starts_with_phrase(line, "self children called") ||
           text_starts_with_phrase(line, "self descend");
}

bool gprof_granularity(Text line, double *total) {
    text_take_prefix(&line, "n"); /* AIX */
    if (!text_take_phrase(&line, "granularity:") || !text_contains(line, "sample"))
        return false;
    *total = NAN;
    while (line.length) {
        Text word = text_take_word(&line);
        if ((text_is(word, "of") || text_is(word, "Time:")) && take_figure(&line, total))
            break;
    }
    return true;
}

/* gprof translates marks such as `<spontaneous>`, so only their shape is checked. */
bool gprof_is_mark(Text text) {
    return text_first(text) == '<' && text_find_last_byte(text, '<') == 0 &&
           text_find_byte(text, '>') == text.length - 1;
}

uint32_t gprof_cycle_mark(Text text) {
    if (!gprof_is_mark(text) || !text_contains(text, " ") || text_contains(text, ","))
        return 0;
    for (Text words = text_from(text, 1); words.length;) {
        Text word = text_take_word(&words);
        int64_t number = 0;
        if (text_take_digits(&word, &number))
            return number <= UINT32_MAX ? (uint32_t)number : 0;
    }
    return 0;
}

static void take_cycle(Text *text, uint32_t *cycle) {
    size_t open = text_last(*text) == '>' ? text_find_last_byte(*text, '<') : TEXT_NOT_FOUND;
    if (open == TEXT_NOT_FOUND || !is_blank(text_last(text_before(*text, open))))
        return;
    *cycle = gprof_cycle_mark(text_from(*text, open));
    if (*cycle)
        *text = text_trim_end(text_before(*text, open));
}

static void take_source_line(Text *text, GprofLabel *label) {
    Text rest = *text;
    uint64_t address = 0;
    uint32_t line = 0;
    if (!text_take_suffix(&rest, ")") || !text_to_hex(text_take_last_word(&rest), &address) ||
        !text_is(text_take_last_word(&rest), "@") || !symbol_take_line(&rest, &line))
        return;
    size_t open = text_find_last(rest, " (");
    if (open == TEXT_NOT_FOUND)
        return;
    label->address = address;
    label->line = line;
    label->file = text_from(rest, open + 2);
    *text = text_before(rest, open);
}

GprofLabel gprof_label(Text text) {
    GprofLabel label = {.file = text_of("")};
    take_index(&text, &label.index);
    take_cycle(&text, &label.cycle);
    take_source_line(&text, &label);
    label.symbol = text;
    return label;
}
