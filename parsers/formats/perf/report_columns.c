#include "parsers/formats/perf/report_columns.h"

#include "model/base/memory.h"

typedef struct {
    const char *title;
    ColumnKind kind;
    size_t words;
} Title;

/* Where one title is a prefix of another, the longer comes first. */
static const Title TITLES[] = {
    {"Overhead", COLUMN_SELF, 1},
    {"Self", COLUMN_SELF, 1},
    {"Children", COLUMN_CHILDREN, 1},
    {"Samples", COLUMN_SAMPLES, 1},
    {"Period", COLUMN_PERIOD, 1},
    {"Latency", COLUMN_OTHER_FIGURE, 1},
    {"sys", COLUMN_OTHER_FIGURE, 1},
    {"usr", COLUMN_OTHER_FIGURE, 1},
    {"guest sys", COLUMN_OTHER_FIGURE, 1},
    {"guest usr", COLUMN_OTHER_FIGURE, 1},
    {"Symbol size", COLUMN_OTHER_TEXT, 1},
    {"Symbol", COLUMN_SYMBOL, 1},
    {"Source Symbol", COLUMN_SYMBOL, 1},
    {"Target Symbol", COLUMN_OTHER_TEXT, 2},
    {"Data Symbol", COLUMN_OTHER_TEXT, 2},
    {"Source:Line", COLUMN_SOURCE_LINE, 1},
    {"Source File", COLUMN_SOURCE_FILE, 1},
    {"Shared Object", COLUMN_OBJECT, 1},
    {"Source Shared Object", COLUMN_OBJECT, 1},
    {"Target Shared Object", COLUMN_OTHER_TEXT, 1},
    {"Pid:Command", COLUMN_TASK, 1},
    {"Tid:Command", COLUMN_TASK, 1},
    {"Tgid:Command", COLUMN_TASK, 1},
    {"Command: Pid", COLUMN_TASK, 1},
    {"Command", COLUMN_COMMAND, 1},
    {"CPU", COLUMN_OTHER_TEXT, 1},
    {"Socket", COLUMN_OTHER_TEXT, 1},
    {"Time", COLUMN_TIME, 1},
    {"Parent symbol", COLUMN_OTHER_TEXT, 1},
    {"IPC [IPC Coverage]", COLUMN_OTHER_TEXT, 2},
};

size_t layout_find(const ReportLayout *layout, ColumnKind kind) {
    size_t index = 0;
    while (index < layout->count && layout->columns[index].kind != kind)
        index++;
    return index;
}

bool layout_has(const ReportLayout *layout, ColumnKind kind) {
    return layout_find(layout, kind) < layout->count;
}

size_t layout_leading_figures(const ReportLayout *layout) {
    size_t count = 0;
    while (count < layout->count && column_is_figure(layout->columns[count].kind))
        count++;
    return count;
}

bool perf_take_percent(Text *text, double *percent) {
    Text rest = *text;
    if (!is_digit(text_first(rest)) || !text_take_local_decimal(&rest, percent) ||
        !text_take_prefix(&rest, "%"))
        return false;
    *text = rest;
    return true;
}

size_t perf_find_marker(Text text) {
    for (size_t at = 0; at + 4 < text.length; at++) {
        const char *c = text.start + at;
        if (c[0] == '[' && c[2] == ']' && c[3] == ' ' && c[1] && strchr(".kguH", c[1]))
            return at;
    }
    return TEXT_NOT_FOUND;
}

Text perf_take_last_object(Text *text) {
    Text whole = text_trim(*text);
    Text rest = whole;
    if (text_is(text_take_last_word(&rest), "(deleted)"))
        text_take_last_word(&rest);
    Text before = rest;
    if (text_is(text_take_last_word(&before), "tid") &&
        text_is(text_take_last_word(&before), "[JIT]"))
        rest = before;
    *text = rest;
    return text_trim(text_from(whole, rest.length));
}

Text layout_widen(const ReportLayout *layout, Text line, Buffer *scratch) {
    if (!layout->separator[0])
        return line;
    buffer_clear(scratch);
    for (size_t at = 0; (at = text_find(line, layout->separator)) != TEXT_NOT_FOUND;) {
        buffer_add(scratch, text_before(line, at));
        buffer_add_string(scratch, "  ");
        line = text_from(line, at + strlen(layout->separator));
    }
    buffer_add(scratch, line);
    return buffer_text(scratch);
}

static void add_column(ReportLayout *layout, ColumnKind kind, size_t words) {
    if (layout_has(layout, kind))
        kind = column_is_figure(kind) ? COLUMN_OTHER_FIGURE : COLUMN_OTHER_TEXT;
    if (layout->count < MAX_REPORT_COLUMNS)
        layout->columns[layout->count++] = (ReportColumn){kind, layout->last_level, 0, words};
}

static const Title *take_title(Text *text) {
    for (const Title *title = TITLES; title < TITLES + COUNT_OF(TITLES); title++) {
        Text rest = *text;
        if (text_first(rest) == title->title[0] && text_take_phrase(&rest, title->title) &&
            (!is_letter(text_first(rest)) || is_blank(rest.start[-1]))) {
            *text = rest;
            return title;
        }
    }
    return NULL;
}

/* `text` follows the first cell of a line. */
static void find_separator(ReportLayout *layout, Text text) {
    if (!text.length || !strchr(",;|:!@#^~=", text_first(text)))
        return;
    size_t length = 1;
    while (length < MIN(text.length, sizeof layout->separator - 1) &&
           text.start[length] == text.start[0])
        length++;
    memcpy(layout->separator, text.start, length);
}

/* Returns how many titles were known. Unknown words make one column up to the next gap. */
static size_t read_titles(ReportLayout *layout, Text text) {
    size_t known = 0;
    bool in_unknown_title = false;
    while (text.length) {
        const Title *title = take_title(&text);
        if (title) {
            add_column(layout, title->kind, title->words);
            known++;
        } else if (text_take_phrase(&text, "/")) {
            layout->last_level++;
        } else if (!text_take_prefix(&text, "+")) {
            if (!in_unknown_title)
                add_column(layout, COLUMN_OTHER_TEXT, 1);
            Text word = text_take_word(&text);
            in_unknown_title = text.start == word.start + word.length + 1;
            continue;
        }
        in_unknown_title = false;
    }
    return known;
}

static bool has_cost(const ReportLayout *layout) {
    return layout_has(layout, COLUMN_SELF) || layout_has(layout, COLUMN_CHILDREN) ||
           layout_has(layout, COLUMN_PERIOD) || layout_has(layout, COLUMN_SAMPLES);
}

bool layout_read_heading(ReportLayout *layout, Text line) {
    line = text_trim(line);
    bool is_comment = text_take_phrase(&line, "#");
    if (text_starts_with(line, "Samples:"))
        return false;
    Text after_first = line;
    const Title *first = take_title(&after_first);
    if (!first)
        return false;
    ReportLayout found = {0};
    find_separator(&found, after_first);
    Buffer scratch = {0};
    size_t known = read_titles(&found, layout_widen(&found, line, &scratch));
    buffer_free(&scratch);
    /* A sentence can open with a title too. */
    bool convincing = known == found.count || known >= 3 ||
                      (is_comment && (known >= 2 || text_starts_with(line, "Overhead")));
    if (!convincing || !has_cost(&found) || layout_leading_figures(&found) == found.count ||
        found.last_level >= found.count)
        return false;
    *layout = found;
    return true;
}

bool layout_read_rule(ReportLayout *layout, Text line) {
    Text rest = text_trim(line);
    size_t margin = line.length - rest.length;
    if (!text_take_phrase(&rest, "#") || !text_starts_with(rest, "..."))
        return false;
    layout->ruled = text_contains(rest, ".  .") && !layout->last_level;
    size_t count = 0;
    for (; rest.length && count < layout->count; count++) {
        size_t offset = (size_t)(text_take_word(&rest).start - line.start);
        layout->columns[count].offset = count ? offset : margin;
    }
    layout->ruled = layout->ruled && count == layout->count && !rest.length;
    return true;
}

static void infer_text_columns(ReportLayout *layout, Text text, size_t marker) {
    if (marker == TEXT_NOT_FOUND) {
        add_column(layout, COLUMN_OTHER_TEXT, 1);
        return;
    }
    Text before = text_before(text, marker);
    bool has_object = perf_take_last_object(&before).length > 0;
    if (before.length)
        add_column(layout, COLUMN_COMMAND, 1);
    if (has_object)
        add_column(layout, COLUMN_OBJECT, 1);
    add_column(layout, COLUMN_SYMBOL, 1);
}

static void infer_figure_columns(ReportLayout *layout, Text *row, size_t events) {
    size_t percents = 0;
    size_t integers = 0;
    double percent = 0;
    for (; perf_take_percent(row, &percent); percents++)
        *row = text_trim_start(*row);
    int64_t integer = 0;
    for (Text rest = *row; text_to_digits(text_take_word(&rest), &integer); integers++)
        *row = rest;
    percents = MIN(percents / events, MAX_REPORT_COLUMNS / 4);
    integers = MIN(integers / events, MAX_REPORT_COLUMNS / 4);
    /* The sys and usr columns come as a pair, so an even count of percentages includes Children. */
    if (percents % 2 == 0)
        add_column(layout, COLUMN_CHILDREN, 1);
    while (layout->count < percents)
        add_column(layout, COLUMN_SELF, 1);
    while (layout->count < percents + integers)
        add_column(layout, COLUMN_OTHER_FIGURE, 1);
}

bool layout_infer(ReportLayout *layout, Text row, size_t events) {
    Text after_first = row = text_trim(row);
    double percent = 0;
    if (!perf_take_percent(&after_first, &percent))
        return false;
    ReportLayout found = {0};
    find_separator(&found, text_trim_start(after_first));
    Buffer scratch = {0};
    row = layout_widen(&found, row, &scratch);
    infer_figure_columns(&found, &row, events);
    bool is_row = row.length && layout_has(&found, COLUMN_SELF);
    if (is_row) {
        infer_text_columns(&found, row, perf_find_marker(row));
        *layout = found;
    }
    buffer_free(&scratch);
    return is_row;
}
