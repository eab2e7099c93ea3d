#include "parsers/shared/paste.h"

enum { ESCAPE = 0x1b, BELL = 0x07, LONGEST_TAG = 48, CONVINCING_NUMBERS = 3 };

static const struct {
    const char *bytes, *replacement;
} SUBSTITUTES[] = {
    {"\xc2\xa0", " "},     /* no-break space */
    {"\xe2\x80\xaf", " "}, /* narrow no-break space */
    {"\xe2\x80\x87", " "}, /* figure space */
    {"\xe2\x80\x8b", ""},  /* zero-width space */
    {"\xef\xbb\xbf", ""},  /* byte-order mark */
    {"\f", " "},
};

/* As signed bytes, controls and everything outside ASCII are below the space. */
static bool is_suspect(char c) {
    return ((signed char)c < ' ') & (c != '\n') & (c != '\t');
}

bool paste_needs_cleaning(Text text) {
    unsigned char found = 0; /* no early exit, so that the loop is vectorised */
    for (size_t i = 0; i < text.length; i++)
        found |= (unsigned char)is_suspect(text.start[i]);
    return found;
}

static size_t length_while(Text text, size_t at, char lowest, char highest) {
    while (at < text.length && text.start[at] >= lowest && text.start[at] <= highest)
        at++;
    return at;
}

/* The length of the ECMA-48 sequence that starts the text. */
static size_t escape_length(Text text) {
    if (text_starts_with(text, "\x1b["))
        return length_while(text, 2, ' ', '?') + 1;
    if (!text_starts_with(text, "\x1b]"))
        return length_while(text, 1, ' ', '/') + 1;
    for (size_t at = 2; at < text.length; at++) {
        if (text.start[at] == BELL)
            return at + 1;
        if (text.start[at] == ESCAPE)
            return text_starts_with(text_from(text, at), "\x1b\\") ? at + 2 : at;
    }
    return 2;
}

static void clean_one(Text *line, Buffer *out) {
    char first = text_first(*line);
    if (first == ESCAPE) {
        *line = text_from(*line, escape_length(*line));
        return;
    }
    for (size_t i = 0; i < sizeof SUBSTITUTES / sizeof *SUBSTITUTES; i++) {
        if (text_take_prefix(line, SUBSTITUTES[i].bytes)) {
            buffer_add_string(out, SUBSTITUTES[i].replacement);
            return;
        }
    }
    if (first)
        buffer_add_byte(out, first);
    *line = text_from(*line, 1);
}

Text paste_clean(Text line, Buffer *scratch) {
    buffer_clear(scratch);
    while (line.length) {
        size_t plain = 0;
        while (plain < line.length && !is_suspect(line.start[plain]))
            plain++;
        buffer_add(scratch, text_before(line, plain));
        line = text_from(line, plain);
        if (line.length)
            clean_one(&line, scratch);
    }
    return buffer_text(scratch);
}

/* In a shape, `9` is one digit and `#` is one or more. */
static bool take_shape(Text *text, const char *shape) {
    Text rest = *text;
    for (; *shape; shape++) {
        size_t digits = length_while(rest, 0, '0', '9');
        bool wants_digit = *shape == '9' || *shape == '#';
        if (wants_digit ? !digits : text_first(rest) != *shape)
            return false;
        rest = text_from(rest, *shape == '#' ? digits : 1);
    }
    *text = rest;
    return true;
}

static bool take_any_shape(Text *text, const char *const *shapes) {
    for (; *shapes; shapes++)
        if (take_shape(text, *shapes))
            return true;
    return false;
}

static bool take_timestamp(Text *text) {
    static const char *const DATES[] = {"9999-99-99T", "9999-99-99 ", "9999/99/99 ", NULL};
    static const char *const FRACTIONS[] = {".#", ",#", NULL};
    static const char *const ZONES[] = {"Z", "+99:99", "-99:99", "+9999", "-9999", " UTC", NULL};
    /* GitLab's runner names the stream after the time. */
    static const char *const STREAMS[] = {" 99O", " 99E", NULL};
    Text rest = *text;
    bool bracketed = text_take_prefix(&rest, "[");
    take_any_shape(&rest, DATES);
    if (!take_shape(&rest, "99:99:99"))
        return false;
    take_any_shape(&rest, FRACTIONS);
    take_any_shape(&rest, ZONES);
    take_any_shape(&rest, STREAMS);
    if (bracketed && !text_take_prefix(&rest, "]"))
        return false;
    text_take_prefix(&rest, ":");
    *text = rest;
    return true;
}

/* Docker's BuildKit prints "#12 3.456 ". */
static bool take_build_step(Text *text) {
    Text rest = *text;
    if (!text_take_prefix(&rest, "#") || !take_shape(&rest, "# #.#"))
        return false;
    *text = rest;
    return true;
}

static bool take_quote_marks(Text *text) {
    size_t marks = length_while(*text, 0, '>', '>');
    *text = text_from(*text, marks);
    return marks > 0;
}

/* "[java]" as Ant prints it, or "web_1  |" as Docker Compose does. Profilers write "[unknown]". */
static Text leading_tag(Text line) {
    line = text_trim_start(line);
    Text rest = line;
    Text word = text_take_word(&rest);
    size_t length = 0;
    if (word.length > 2 && word.start[0] == '[' && is_letter(word.start[1]) &&
        text_last(word) == ']' && !text_is(word, "[unknown]"))
        length = word.length;
    else if (is_letter(text_first(word)) && text_is(text_before(rest, 1), "|"))
        length = (size_t)(rest.start - line.start) + 1;
    return text_before(line, length <= LONGEST_TAG ? length : 0);
}

/* Takes the number with the one tab, space, colon or bar that sets it apart from the line. */
static bool take_line_number(Text *line, int64_t *number) {
    static const char *const SEPARATORS[] = {"\t", " \xe2\x94\x82 ", " \xe2\x94\x82", " ", ":",
                                             NULL};
    Text rest = text_trim_start(*line);
    if (!text_take_digits(&rest, number) || (rest.length && !take_any_shape(&rest, SEPARATORS)))
        return false;
    *line = rest;
    return true;
}

static Text strip_marks(Text line, const char *tag) {
    for (;;) {
        Text rest = text_trim_start(line);
        bool taken = take_timestamp(&rest) || take_quote_marks(&rest) || take_build_step(&rest) ||
                     (tag[0] && text_take_prefix(&rest, tag));
        if (!taken || (rest.length && !is_blank(rest.start[0])))
            return line;
        line = text_first(rest) == ' ' ? text_from(rest, 1) : rest;
    }
}

Text paste_strip_prefix(Text line, const LogPrefix *prefix) {
    line = strip_marks(line, prefix->tag);
    bool had_number = prefix->numbered && take_line_number(&line, &(int64_t){0});
    return had_number ? strip_marks(line, prefix->tag) : line;
}

Text paste_find_numbered_lines(Text lines) {
    Text longest = text_before(lines, 0);
    const char *start = lines.start;
    size_t filled = 0;
    size_t count = 0;
    size_t most = 0;
    int64_t last = 0;
    while (lines.length) {
        Text line = text_take_until(&lines, '\n');
        Text rest = strip_marks(line, "");
        int64_t number = 0;
        if (!rest.length)
            continue;
        filled++;
        bool has_number = take_line_number(&rest, &number);
        count = has_number && number - 1 == last ? count + 1 : has_number;
        last = number;
        start = count == 1 ? line.start : start;
        if (count > most) {
            most = count;
            longest = (Text){start, (size_t)(line.start - start) + line.length};
        }
    }
    bool is_all_from_one = most == filled && (uint64_t)last == most;
    bool convinces = is_all_from_one || (most >= CONVINCING_NUMBERS && most * 4 >= filled);
    return convinces ? longest : text_before(longest, 0);
}

/* The tag that most tagged lines carry, by Boyer and Moore's majority vote. */
static Text commonest_tag(Text lines, const LogPrefix *others) {
    Text leader = text_of("");
    size_t lead = 0;
    while (lines.length) {
        Text tag = leading_tag(paste_strip_prefix(text_take_until(&lines, '\n'), others));
        if (!tag.length)
            continue;
        if (!lead)
            leader = tag;
        lead = text_equal(tag, leader) ? lead + 1 : lead - 1;
    }
    return leader;
}

LogPrefix paste_find_prefix(Text lines, bool numbered, bool may_have_tag) {
    LogPrefix prefix = {.numbered = numbered};
    Text tag = may_have_tag ? commonest_tag(lines, &prefix) : text_of("");
    memcpy(prefix.tag, tag.start, tag.length);
    size_t filled = 0;
    size_t prefixed = 0;
    while (lines.length) {
        Text line = text_take_until(&lines, '\n');
        filled += line.length > 0;
        prefixed += paste_strip_prefix(line, &prefix).length != line.length;
    }
    prefix.present = numbered || (prefixed > 1 && prefixed * 4 >= filled);
    return prefix;
}
