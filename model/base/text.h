/* Borrowed runs of bytes, and the scanning that parsers do on them. Nothing here uses the locale.
 * A `take` function removes what it recognises from the text, and leaves it alone on failure. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *start;
    size_t length;
} Text;

#define TEXT_NOT_FOUND SIZE_MAX
/* The arguments of a "%.*s" conversion. */
#define TEXT_ARGS(text) (int)(text).length, (text).start

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline bool is_hex_digit(char c) {
    return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f');
}

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

/* NULL gives the empty text. */
static inline Text text_of(const char *string) {
    return string ? (Text){string, strlen(string)} : (Text){"", 0};
}

static inline Text text_before(Text text, size_t end) {
    return (Text){text.start, end < text.length ? end : text.length};
}

static inline Text text_from(Text text, size_t start) {
    size_t skipped = start < text.length ? start : text.length;
    return (Text){skipped ? text.start + skipped : text.start, text.length - skipped};
}

/* The first and last bytes; NUL when the text is empty. */
static inline char text_first(Text text) {
    return (char)(text.length ? text.start[0] : 0);
}

static inline char text_last(Text text) {
    return (char)(text.length ? text.start[text.length - 1] : 0);
}

/* Pass a literal as `b`: its constant length lets the compiler inline the memcmp. */
static inline bool text_equal(Text a, Text b) {
    return a.length == b.length && (!b.length || memcmp(a.start, b.start, b.length) == 0);
}

static inline bool text_is(Text text, const char *string) {
    return text_equal(text, text_of(string));
}

static inline bool text_starts_with(Text text, const char *prefix) {
    return text_is(text_before(text, strlen(prefix)), prefix);
}

static inline bool text_ends_with(Text text, const char *suffix) {
    size_t length = strlen(suffix);
    return length <= text.length && text_is(text_from(text, text.length - length), suffix);
}

static inline bool text_take_prefix(Text *text, const char *prefix) {
    if (!text_starts_with(*text, prefix))
        return false;
    *text = text_from(*text, strlen(prefix));
    return true;
}

static inline bool text_take_suffix(Text *text, const char *suffix) {
    if (!text_ends_with(*text, suffix))
        return false;
    text->length -= strlen(suffix);
    return true;
}

static inline Text text_trim_start(Text text) {
    while (is_blank(text_first(text)))
        text = (Text){text.start + 1, text.length - 1};
    return text;
}

static inline Text text_trim_end(Text text) {
    while (is_blank(text_last(text)))
        text.length--;
    return text;
}

static inline Text text_trim(Text text) {
    return text_trim_end(text_trim_start(text));
}

/* Offsets, or TEXT_NOT_FOUND. */
size_t text_find(Text text, const char *needle);
size_t text_find_byte(Text text, char byte);
size_t text_find_last_byte(Text text, char byte);
bool text_contains(Text text, const char *needle);

static inline size_t text_find_last(Text text, const char *needle) {
    size_t at = text.length;
    do
        at = text_find_last_byte(text_before(text, at), needle[0]);
    while (at != TEXT_NOT_FOUND && !text_starts_with(text_from(text, at), needle));
    return at;
}

/* Takes everything up to the next `separator`, or the end, and the separator itself. */
Text text_take_until(Text *text, char separator);
/* Takes the first or last blank-delimited word, with the blanks on both sides of it. */
Text text_take_word(Text *text);
Text text_take_last_word(Text *text);
/* Takes `phrase` and the blanks around it; a space in the phrase stands for any run of blanks. */
bool text_take_phrase(Text *text, const char *phrase);
bool text_starts_with_phrase(Text text, const char *phrase);

/* Numbers at the very start of the text. They fail on overflow. */
bool text_take_digits(Text *text, int64_t *value);
bool text_take_integer(Text *text, int64_t *value); /* allows a minus sign */
bool text_take_hex(Text *text, uint64_t *value);    /* allows 0x */
bool text_take_decimal(Text *text, double *value);  /* -12.5e3; always finite */
/* The same, with a point or a comma. For figures that are too small to group their thousands. */
bool text_take_local_decimal(Text *text, double *value);

/* The same, when the number must be the whole text. */
bool text_to_digits(Text text, int64_t *value);
bool text_to_hex(Text text, uint64_t *value);
bool text_to_decimal(Text text, double *value);

/* What follows, and what precedes, the last slash or backslash. */
Text text_base_name(Text path);
Text text_directory(Text path);
bool text_take_object_ending(Text *path); /* .o or .obj */

/* Whether the word is in a space-separated list. Listed words may have up to 20 bytes. */
bool word_is_among(Text word, const char *list);
