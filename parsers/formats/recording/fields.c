#include "parsers/formats/recording/fields.h"

int64_t field_integer(LineFields *line) {
    Text word = text_take_word(&line->rest);
    int64_t number = 0;
    if (text_is(word, "-"))
        return ABSENT;
    if (text_take_integer(&word, &number) && !word.length && number < LARGEST_FIELD &&
        number > -LARGEST_FIELD)
        return number;
    line->is_bad = true;
    return 0;
}

int64_t field_amount(LineFields *line) {
    int64_t number = field_integer(line);
    line->is_bad |= number < 0 && number != ABSENT;
    return number;
}

int64_t field_below(LineFields *line, int64_t limit) {
    int64_t number = field_integer(line);
    line->is_bad |= number < 0 || number >= limit;
    return line->is_bad ? 0 : number;
}

uint32_t field_optional_id(LineFields *line, size_t count) {
    int64_t number = field_amount(line);
    line->is_bad |= number >= (int64_t)count;
    return number == ABSENT || line->is_bad ? NO_ID : (uint32_t)number;
}

size_t field_choice(LineFields *line, const char *const *names, size_t count) {
    Text word = text_take_word(&line->rest);
    for (size_t i = 0; i < count; i++)
        if (names[i] && text_is(word, names[i]))
            return i;
    line->is_bad = true;
    return 0;
}

static void decode(LineFields *line) {
    Text word = text_take_word(&line->rest);
    line->is_bad |= !word.length;
    if (text_is(word, "%"))
        return;
    for (size_t at; (at = text_find_byte(word, '%')) != TEXT_NOT_FOUND;) {
        uint64_t byte = 0;
        line->is_bad |=
            at + 3 > word.length || !text_to_hex((Text){word.start + at + 1, 2}, &byte) || !byte;
        buffer_add(line->scratch, text_before(word, at));
        buffer_add_byte(line->scratch, (char)byte);
        word = text_from(word, at + 3);
    }
    buffer_add(line->scratch, word);
}

Text field_text(LineFields *line) {
    buffer_clear(line->scratch);
    decode(line);
    return buffer_text(line->scratch);
}

/* Most of a recording is such commands, and these passes take many bytes at a time. */
static bool copy_plain_words(Text words, Buffer *out) {
    unsigned char needs_more = words.start[0] == '%';
    for (size_t i = 1; i < words.length; i++)
        needs_more |= (words.start[i] == '%') | (words.start[i] == '\t') |
                      ((words.start[i] == ' ') & (words.start[i - 1] == ' '));
    if (needs_more)
        return false;
    buffer_add(out, words);
    buffer_add_byte(out, ' ');
    char *bytes = out->bytes;
    for (size_t i = 0; i <= words.length; i++)
        bytes[i] = (char)(bytes[i] == ' ' ? '\0' : bytes[i]);
    return true;
}

Text field_words(LineFields *line) {
    buffer_clear(line->scratch);
    if (line->rest.length && copy_plain_words(line->rest, line->scratch))
        line->rest.length = 0;
    while (line->rest.length) {
        decode(line);
        buffer_add_byte(line->scratch, '\0');
    }
    return buffer_text(line->scratch);
}
