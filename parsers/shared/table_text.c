#include "parsers/shared/table_text.h"

bool take_pointed_number(Text *line, double *value) {
    Text rest = *line;
    Text word = text_take_word(&rest);
    if (text_find_byte(word, '.') == TEXT_NOT_FOUND || !text_to_decimal(word, value))
        return false;
    *line = rest;
    return true;
}

bool is_rule(Text line) {
    line = text_trim(line);
    return text_starts_with(line, "---") && text_ends_with(line, "---") &&
           text_find_byte(line, ' ') == TEXT_NOT_FOUND;
}

bool is_ruby_method(Text name) {
    Text word = text_take_word(&name);
    size_t hash = text_find_byte(word, '#');
    return hash != TEXT_NOT_FOUND && !is_digit(text_first(text_from(word, hash + 1)));
}
