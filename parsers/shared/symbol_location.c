#include "parsers/shared/symbol_location.h"

bool symbol_take_line(Text *text, uint32_t *line) {
    size_t start = text->length;
    while (start > 0 && is_digit(text->start[start - 1]))
        start--;
    int64_t number = 0;
    if (start < 2 || text->start[start - 1] != ':' ||
        !text_to_digits(text_from(*text, start), &number) || number > UINT32_MAX)
        return false;
    text->length = start - 1;
    *line = (uint32_t)number;
    return true;
}

/* Tells a file from C++'s `f(auto:1)`. */
static bool looks_like_file(Text text) {
    return text_find_byte(text, '.') != TEXT_NOT_FOUND ||
           text_base_name(text).length != text.length ||
           (text_first(text) == '<' && text_last(text) == '>');
}

/* The offset of the parenthesis that is still open at the end of the text. */
static size_t find_open_parenthesis(Text text) {
    size_t depth = 0;
    for (size_t at = text.length; at-- > 0;) {
        if (text.start[at] == ')')
            depth++;
        else if (text.start[at] == '(' && depth-- == 0)
            return at;
    }
    return TEXT_NOT_FOUND;
}

static bool split_parenthesised(Text symbol, bool may_have_column, SymbolLocation *location) {
    if (!text_take_suffix(&symbol, ")") || !symbol_take_line(&symbol, &location->line))
        return false;
    if (may_have_column)
        symbol_take_line(&symbol, &location->line);
    size_t open = find_open_parenthesis(symbol);
    if (open == TEXT_NOT_FOUND)
        return false;
    location->name = text_trim_end(text_before(symbol, open));
    location->file = text_from(symbol, open + 1);
    return true;
}

bool symbol_split_script_location(Text symbol, SymbolLocation *location) {
    return split_parenthesised(symbol, true, location);
}

/* Names hold spaces ("get size") and so do paths, so prefer a split where a path clearly starts. */
static size_t find_v8_file(Text text) {
    static const char *const STARTS[] = {" file:", " node:", " http:", " https:", " /"};
    for (size_t i = 0; i < sizeof STARTS / sizeof *STARTS; i++)
        if (text_contains(text, STARTS[i]))
            return text_find(text, STARTS[i]);
    return text_find_last_byte(text, ' ');
}

static bool split_v8(Text symbol, SymbolLocation *location) {
    static const char *const KINDS[] = {
        "JS:", "LazyCompile:", "Function:", "Eval:", "Script:", "InterpretedFunction:"};
    size_t kind = 0;
    while (!text_take_prefix(&symbol, KINDS[kind]))
        if (++kind == sizeof KINDS / sizeof *KINDS)
            return false;
    /* Strip V8's tier mark, since one function can run in several tiers. "o" marks on-stack
     * replacement. */
    if (text_starts_with(symbol, "o*") || text_starts_with(symbol, "o+"))
        symbol = text_from(symbol, 1);
    while (text_first(symbol) && strchr("*~^+'", text_first(symbol)))
        symbol = text_from(symbol, 1);
    if (!symbol_take_line(&symbol, &location->line))
        return false;
    symbol_take_line(&symbol, &location->line); /* the first number was the column */
    size_t space = find_v8_file(symbol);
    if (space == TEXT_NOT_FOUND)
        return false;
    location->name = text_before(symbol, space);
    location->file = text_from(symbol, space + 1);
    text_take_prefix(&location->file, "file://");
    return true;
}

static bool split_python(Text symbol, SymbolLocation *location) {
    if (!text_take_prefix(&symbol, "py::"))
        return false;
    location->name = text_take_until(&symbol, ':');
    location->file = symbol;
    location->line = 0;
    /* pybind11 code is often in a C++ namespace called py. */
    return text_first(symbol) != ':' && looks_like_file(symbol);
}

bool symbol_split_location(Text symbol, SymbolLocation *location) {
    return (split_parenthesised(symbol, false, location) && looks_like_file(location->file)) ||
           split_v8(symbol, location) || split_python(symbol, location);
}
