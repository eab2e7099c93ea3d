#include "model/base/text.h"

#include <math.h>

static size_t offset_of(Text text, const void *found) {
    return found ? (size_t)((const char *)found - text.start) : TEXT_NOT_FOUND;
}

size_t text_find(Text text, const char *needle) {
    return offset_of(text,
                     text.length ? memmem(text.start, text.length, needle, strlen(needle)) : NULL);
}

size_t text_find_byte(Text text, char byte) {
    return offset_of(text, text.length ? memchr(text.start, byte, text.length) : NULL);
}

size_t text_find_last_byte(Text text, char byte) {
    return offset_of(text, text.length ? memrchr(text.start, byte, text.length) : NULL);
}

bool text_contains(Text text, const char *needle) {
    return text_find(text, needle) != TEXT_NOT_FOUND;
}

Text text_take_until(Text *text, char separator) {
    Text taken = text_before(*text, text_find_byte(*text, separator));
    *text = text_from(*text, taken.length + 1);
    return taken;
}

Text text_take_word(Text *text) {
    Text rest = text_trim_start(*text);
    size_t end = 0;
    while (end < rest.length && !is_blank(rest.start[end]))
        end++;
    *text = text_trim_start(text_from(rest, end));
    return text_before(rest, end);
}

Text text_take_last_word(Text *text) {
    Text rest = text_trim_end(*text);
    size_t start = rest.length;
    while (start > 0 && !is_blank(rest.start[start - 1]))
        start--;
    *text = text_trim_end(text_before(rest, start));
    return text_from(rest, start);
}

bool text_take_phrase(Text *text, const char *phrase) {
    Text rest = text_trim_start(*text);
    for (; *phrase; phrase++) {
        if (*phrase == ' ' && is_blank(text_first(rest)))
            rest = text_trim_start(rest);
        else if (*phrase == text_first(rest))
            rest = text_from(rest, 1);
        else
            return false;
    }
    *text = text_trim_start(rest);
    return true;
}

bool text_starts_with_phrase(Text text, const char *phrase) {
    return text_take_phrase(&text, phrase);
}

bool text_take_digits(Text *text, int64_t *value) {
    int64_t sum = 0;
    size_t used = 0;
    for (; used < text->length && is_digit(text->start[used]); used++)
        if (__builtin_mul_overflow(sum, 10, &sum) ||
            __builtin_add_overflow(sum, text->start[used] - '0', &sum))
            return false;
    if (!used)
        return false;
    *text = text_from(*text, used);
    *value = sum;
    return true;
}

bool text_take_integer(Text *text, int64_t *value) {
    Text rest = *text;
    bool negative = text_take_prefix(&rest, "-");
    if (!text_take_digits(&rest, value))
        return false;
    if (negative)
        *value = -*value;
    *text = rest;
    return true;
}

bool text_take_hex(Text *text, uint64_t *value) {
    Text rest = *text;
    text_take_prefix(&rest, "0x");
    uint64_t sum = 0;
    size_t used = 0;
    for (; used < rest.length && is_hex_digit(rest.start[used]); used++) {
        char c = rest.start[used];
        if (sum >> 60)
            return false;
        sum = sum << 4 | (uint64_t)(is_digit(c) ? c - '0' : (c | 0x20) - 'a' + 10);
    }
    if (!used)
        return false;
    *text = text_from(rest, used);
    *value = sum;
    return true;
}

/* Appends the digits that start the text to `mantissa`, and returns how many there were. */
static size_t take_mantissa(Text *text, double *mantissa) {
    size_t used = 0;
    for (; used < text->length && is_digit(text->start[used]); used++)
        *mantissa = *mantissa * 10 + (text->start[used] - '0');
    *text = text_from(*text, used);
    return used;
}

static double take_exponent(Text *text) {
    Text rest = *text;
    double exponent = 0;
    if (!text_take_prefix(&rest, "e") && !text_take_prefix(&rest, "E"))
        return 0;
    bool negative = !text_take_prefix(&rest, "+") && text_take_prefix(&rest, "-");
    if (take_mantissa(&rest, &exponent))
        *text = rest;
    return negative ? -exponent : exponent;
}

static inline bool take_decimal(Text *text, char other_point, double *value) {
    Text rest = *text;
    bool negative = text_take_prefix(&rest, "-");
    double number = 0;
    double exponent = 0;
    if (!take_mantissa(&rest, &number))
        return false;
    if (rest.length > 1 && (rest.start[0] == '.' || rest.start[0] == other_point) &&
        is_digit(rest.start[1])) {
        rest = text_from(rest, 1);
        exponent = -(double)take_mantissa(&rest, &number);
    }
    exponent += take_exponent(&rest);
    /* Dividing by an exact power of ten rounds once; multiplying by 0.01 would round twice. */
    if (exponent < 0)
        number /= pow(10, -exponent);
    else if (exponent > 0)
        number *= pow(10, exponent);
    if (!isfinite(number))
        return false;
    *text = rest;
    *value = negative ? -number : number;
    return true;
}

bool text_take_decimal(Text *text, double *value) {
    return take_decimal(text, '.', value);
}

bool text_take_local_decimal(Text *text, double *value) {
    return take_decimal(text, ',', value);
}

bool text_to_digits(Text text, int64_t *value) {
    return text_take_digits(&text, value) && !text.length;
}

bool text_to_hex(Text text, uint64_t *value) {
    return text_take_hex(&text, value) && !text.length;
}

bool text_to_decimal(Text text, double *value) {
    return text_take_decimal(&text, value) && !text.length;
}

Text text_base_name(Text path) {
    size_t start = path.length;
    while (start > 0 && path.start[start - 1] != '/' && path.start[start - 1] != '\\')
        start--;
    return text_from(path, start);
}

Text text_directory(Text path) {
    size_t end = path.length - text_base_name(path).length;
    return text_before(path, end > 1 ? end - 1 : end);
}

bool text_take_object_ending(Text *path) {
    return text_take_suffix(path, ".o") || text_take_suffix(path, ".obj");
}

bool word_is_among(Text word, const char *list) {
    /* A quick rejection: a command's words are mostly paths, longer than any listed word. */
    enum { LONGEST_LISTED = 20 };
    if (!word.length || word.length > LONGEST_LISTED || memchr(word.start, 0, word.length))
        return false;
    for (const char *at = list; (at = strchr(at, word.start[0])); at++)
        if ((at == list || at[-1] == ' ') && strncmp(at, word.start, word.length) == 0 &&
            (at[word.length] == ' ' || !at[word.length]))
            return true;
    return false;
}
