#include "parsers/formats/recording/arguments.h"

#include "parsers/formats/recording/programs.h"

Text arguments_value(Text words, const char *option) {
    Text joined = text_of("");
    while (words.length) {
        Text word = take_argument(&words);
        if (!text_take_prefix(&word, option))
            continue;
        if (!word.length)
            return take_argument(&words);
        /* It may be another option, as -pack is beside -p, so a whole word is better. */
        if (text_take_prefix(&word, "=") || strlen(option) == 2)
            joined = word;
    }
    return joined;
}

bool arguments_hold(Text words, const char *list) {
    while (words.length)
        if (word_is_among(take_argument(&words), list))
            return true;
    return false;
}

Text arguments_take_operand(Text *words, const char *valued) {
    Text previous = text_of("");
    while (words->length) {
        Text word = take_argument(words);
        if (word.length && *word.start != '-' && !word_is_among(previous, valued))
            return word;
        previous = word;
    }
    return text_of("");
}

static void add_components(Text path, Buffer *out) {
    while (path.length) {
        Text component = text_take_until(&path, '/');
        size_t slash = text_find_last_byte(buffer_text(out), '/');
        if (text_is(component, "..")) {
            buffer_truncate(out, slash == TEXT_NOT_FOUND ? 0 : slash);
        } else if (component.length && !text_is(component, ".")) {
            buffer_add_byte(out, '/');
            buffer_add(out, component);
        }
    }
}

void path_resolve(Text directory, Text path, Buffer *out) {
    buffer_clear(out);
    if (text_first(path) != '/' && !directory.length) {
        buffer_add(out, path);
        return;
    }
    if (text_first(path) != '/')
        add_components(directory, out);
    add_components(path, out);
    if (!out->length)
        buffer_add_byte(out, '/');
}

bool path_is_within(Text path, Text directory) {
    return directory.length > 1 && text_equal(text_before(path, directory.length), directory) &&
           text_first(text_from(path, directory.length)) == '/';
}

Text path_relative(Text path, Text directory) {
    return path_is_within(path, directory) ? text_from(path, directory.length + 1) : path;
}
