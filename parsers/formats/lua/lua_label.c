#include "parsers/formats/lua/lua_label.h"

typedef struct {
    Text before, name, parameters;
} Definition;

static bool is_word_byte(char c) {
    return is_letter(c) || is_digit(c) || c == '_';
}

static bool is_space(char c) {
    return is_blank(c) || c == '\n';
}

static Text take_names(Text *text, const char *punctuation) {
    size_t end = 0;
    while (end < text->length && (is_word_byte(text->start[end]) || is_space(text->start[end]) ||
                                  (text->start[end] && strchr(punctuation, text->start[end]))))
        end++;
    Text taken = text_before(*text, end);
    *text = text_from(*text, end);
    return taken;
}

/* The first definition on the last line that has one. */
static bool find_definition(Text source, Definition *found) {
    bool any = false;
    for (Text rest = source; text_contains(rest, "function");) {
        rest = text_from(rest, text_find(rest, "function"));
        Definition definition = {.before = text_before(source, source.length - rest.length)};
        text_take_prefix(&rest, "function");
        if (is_word_byte(text_last(definition.before)) || is_word_byte(text_first(rest)))
            continue;
        definition.name = take_names(&rest, ".:");
        if (!text_take_prefix(&rest, "("))
            continue;
        definition.parameters = take_names(&rest, ".,");
        if (!text_take_prefix(&rest, ")"))
            continue;
        *found = definition;
        any = true;
        text_take_until(&rest, '\n');
    }
    return any;
}

/* The `a.b[1]` of `local a.b[1] = `. */
static Text assigned_name(Text before) {
    before = text_trim_end(before);
    if (!text_take_suffix(&before, "="))
        return text_of("");
    before = text_trim_end(before);
    size_t start = before.length;
    while (start > 0 && (is_word_byte(before.start[start - 1]) ||
                         (before.start[start - 1] && strchr(".[]\"'", before.start[start - 1]))))
        start--;
    return text_from(before, start);
}

static void add_respaced(Buffer *out, Text text) {
    for (size_t i = 0; i < text.length; i++) {
        if (!is_space(text.start[i]))
            buffer_add_byte(out, text.start[i]);
        if (text.start[i] == ',')
            buffer_add_byte(out, ' ');
    }
}

bool lua_has_definition(Text source) {
    Definition definition;
    return find_definition(source, &definition);
}

bool lua_label(Text source, Buffer *out) {
    Definition definition;
    if (!find_definition(source, &definition))
        return false;
    size_t start = out->length;
    add_respaced(out, definition.name);
    if (out->length == start)
        buffer_add(out, assigned_name(definition.before));
    if (out->length == start) {
        buffer_add_string(out, "function (");
        add_respaced(out, definition.parameters);
        buffer_add_byte(out, ')');
    }
    return true;
}
