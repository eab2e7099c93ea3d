/* Reads the lines of call chains into trees. */
#include "parsers/formats/perf/report_chains.h"

/* perf tracks the vertical bars in the bits of an int, so they are wrong at greater depths. */
enum { DEEPEST_BAR = 31 };

typedef struct {
    ChainReader *reader;
    ReportTable *table;
    Builder *builder;
    Text line;
} ChainLine;

static size_t column_of(const ChainLine *at, Text rest) {
    return at->line.length - rest.length;
}

void chains_start_row(ChainReader *reader, Text line, bool in_browser) {
    Text trimmed = text_trim_start(line);
    reader->path.count = reader->bars = 0;
    reader->row_indent = line.length - trimmed.length;
    reader->reading = true;
    reader->spaced = text_contains(trimmed, "  ");
    reader->in_browser = in_browser;
    reader->aligned = reader->after_blank = false;
    reader->flat_percent = NAN;
}

static uint32_t add_node(const ChainLine *at, uint32_t parent, Text name, double printed) {
    name = text_trim(name);
    StringId key = text_starts_with(name, "[...]") ? 0 : perf_symbol_key(at->builder, name);
    ARRAY_PUSH(at->table->nodes, (ChainNode){.parent = parent, .name = key, .printed = printed});
    ARRAY_LAST(at->table->rows).end_node = (uint32_t)at->table->nodes.count;
    return (uint32_t)at->table->nodes.count - 1;
}

static void push_branch(const ChainLine *at, Text name, double printed, ChainBranch branch) {
    ChainReader *reader = at->reader;
    uint32_t parent = reader->path.count ? ARRAY_LAST(reader->path).node : NO_ID;
    branch.node = add_node(at, parent, name, printed);
    reader->bars += branch.has_next;
    ARRAY_PUSH(reader->path, branch);
}

static void pop_branch(ChainReader *reader) {
    reader->bars -= ARRAY_LAST(reader->path).has_next;
    reader->path.count--;
}

static void pop_to_column(ChainReader *reader, size_t column) {
    while (reader->path.count && ARRAY_LAST(reader->path).column >= column)
        pop_branch(reader);
}

static void extend_branch(const ChainLine *at, Text name) {
    ChainBranch *branch = &ARRAY_LAST(at->reader->path);
    branch->node = add_node(at, branch->node, name, NAN);
}

/* Takes a percentage, or a count or period, with what must follow it. */
static bool take_value(const ChainLine *at, Text *text, const char *after, double *value) {
    Text rest = *text;
    int64_t integer = 0;
    bool is_percent = perf_take_percent(&rest, value);
    if ((!is_percent && !text_take_digits(&rest, &integer)) || !text_take_prefix(&rest, after))
        return false;
    if (!is_percent) {
        *value = (double)integer;
        at->table->integer_chains = true;
    }
    *text = rest;
    return true;
}

/* Tells a symbol from the prose after a report, where no indentation does. */
static bool looks_like_symbol(Text text) {
    Text rest = text;
    Text word = text_take_word(&rest);
    char first = text_first(word);
    if (!is_letter(first) && !is_digit(first) && !strchr("_<[(", first))
        return false;
    if (!rest.length)
        return !strchr(".,!?:", text_last(word));
    return text_contains(text, "(") || text_contains(text, "<") || text_contains(text, "::") ||
           text_contains(text, ";") || text_starts_with(text, "operator ") ||
           ((text_contains(text, ":") || text_contains(text, " +")) && is_digit(text_last(text)));
}

static bool drop_unplaced(const ChainLine *at) {
    builder_warn(at->builder, "Some call chains have lost the layout that shows their nesting, "
                              "so those parts are left out. Save perf report --stdio to a file.");
    at->reader->reading = false;
    return true;
}

/* "|--12.50%--name", or "---name" for a row's only chain. The bars before a branch count its
 * ancestors that have siblings to come, which places it even when spaces are collapsed. */
static bool read_branch(const ChainLine *at, Text rest, size_t bars) {
    ChainReader *reader = at->reader;
    ChainBranch branch = {.column = column_of(at, rest)};
    branch.has_next = bars && rest.start[-1] == '|';
    double printed = NAN;
    text_take_prefix(&rest, "--");
    bool is_only = text_take_prefix(&rest, "-");
    if ((!is_only && !take_value(at, &rest, "--", &printed)) || !rest.length ||
        text_first(rest) == '-')
        return false;
    if (!reader->reading || (is_only && reader->path.count))
        return drop_unplaced(at);
    if (!reader->path.count) {
        size_t indent = column_of(at, text_trim_start(at->line));
        reader->aligned = reader->spaced && indent > reader->row_indent;
    }
    bars -= branch.has_next;
    if (reader->aligned)
        pop_to_column(reader, branch.column);
    else if (bars > reader->bars || reader->path.count > DEEPEST_BAR)
        return drop_unplaced(at);
    while (!reader->aligned && reader->bars > bars)
        pop_branch(reader);
    push_branch(at, rest, printed, branch);
    return true;
}

static bool read_continuation(const ChainLine *at, Text name, size_t bars) {
    const ChainReader *reader = at->reader;
    bool fits = reader->aligned ? column_of(at, name) > ARRAY_LAST(reader->path).column
                                : bars == reader->bars &&
                                      (bars || (!reader->after_blank && looks_like_symbol(name)));
    if (fits)
        extend_branch(at, name);
    return fits;
}

/* "12.50% main;work", or a figure alone with the names of -g flat on the lines below. */
static bool read_whole_path(const ChainLine *at, Text rest) {
    ChainReader *reader = at->reader;
    double printed = NAN;
    Text names = rest;
    if (perf_take_percent(&names, &printed) && !names.length) {
        reader->flat_percent = printed;
        reader->path.count = reader->bars = 0;
        return at->table->whole_paths = true;
    }
    names = rest;
    text_take_until(&names, ' ');
    if (reader->path.count || !names.length || is_blank(text_first(names)) ||
        !looks_like_symbol(names) || perf_find_marker(names) != TEXT_NOT_FOUND ||
        !take_value(at, &rest, " ", &printed))
        return false;
    for (uint32_t parent = NO_ID; names.length;) {
        double own = parent == NO_ID ? printed : (double)NAN;
        parent = add_node(at, parent, text_take_until(&names, ';'), own);
    }
    return at->table->whole_paths = true;
}

static bool start_flat_chain(const ChainLine *at, Text name) {
    ChainReader *reader = at->reader;
    size_t column = column_of(at, name);
    reader->aligned = reader->spaced && column > reader->row_indent;
    push_branch(at, name, reader->flat_percent, (ChainBranch){.column = reader->row_indent});
    reader->flat_percent = NAN;
    return true;
}

/* "- 12.50% name": the TUI draws no bars, so only indentation gives the nesting. */
static bool read_browser_line(const ChainLine *at, Text rest) {
    ChainReader *reader = at->reader;
    bool indented = column_of(at, rest) > reader->row_indent;
    bool has_sign = text_take_prefix(&rest, "+ ") || text_take_prefix(&rest, "- ");
    rest = text_trim_start(rest);
    ChainBranch branch = {.column = column_of(at, rest)};
    double printed = NAN;
    bool has_percent = perf_take_percent(&rest, &printed);
    if (!reader->spaced || !indented || !reader->reading)
        return (has_sign || has_percent) && drop_unplaced(at);
    if (!rest.length)
        return false;
    at->table->browser_chains = true;
    if (has_percent)
        pop_to_column(reader, branch.column);
    push_branch(at, rest, printed, branch);
    return true;
}

static bool read_line(const ChainLine *at) {
    const ChainReader *reader = at->reader;
    Text rest = text_trim_start(at->line);
    if (reader->in_browser)
        return read_browser_line(at, rest);
    size_t bars = 0;
    for (; text_take_prefix(&rest, "|"); bars++)
        rest = text_trim_start(rest);
    if (!rest.length)
        return true;
    if (text_starts_with(rest, "--"))
        return read_branch(at, rest, bars);
    if (!reader->reading)
        return bars > 0;
    if (!bars && read_whole_path(at, rest))
        return true;
    if (!isnan(reader->flat_percent))
        return start_flat_chain(at, rest);
    return reader->path.count && read_continuation(at, rest, bars);
}

bool chains_read_line(ChainReader *reader, ReportTable *table, Builder *builder, Text line) {
    ChainLine at = {reader, table, builder, line};
    bool read = !line.length || (table->rows.count && read_line(&at));
    reader->after_blank = !line.length;
    reader->reading = reader->reading && read;
    return read;
}
