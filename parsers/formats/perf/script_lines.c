#include "parsers/formats/perf/script_lines.h"

#include "model/base/eight_bytes.h"
#include "model/base/memory.h"
#include "parsers/shared/symbol_location.h"

/* perf pads numbers to these widths, which tell fields apart where nothing else does. */
enum { PID_WIDTH = 5, PERIOD_WIDTH = 10, ADDRESS_WIDTH = 16, TAB_WIDTH = 8 };
enum { SHORTEST_ADDRESS = 6 };

/* A word, and the columns that it fills together with the blanks before it. */
typedef struct {
    Text text;
    size_t width;
    bool follows_tab; /* so that its width is not known */
} Field;

static inline Field take_field(Text *text) {
    size_t start = 0;
    bool follows_tab = false;
    for (; start < text->length && is_blank(text->start[start]); start++)
        follows_tab |= text->start[start] == '\t';
    size_t end = start;
    while (end < text->length && !is_blank(text->start[end]))
        end++;
    Field field = {text_from(text_before(*text, end), start), end, follows_tab};
    *text = text_from(*text, end);
    return field;
}

static Field last_field(Text text) {
    size_t start = text.length;
    while (start > 0 && !is_blank(text.start[start - 1]))
        start--;
    Text with_blanks = text_from(text, text_trim_end(text_before(text, start)).length);
    return take_field(&with_blanks);
}

static Text without(Text text, Field last) {
    return text_before(text, text.length - last.width);
}

static bool is_made_of(Text word, const char *bytes) {
    for (size_t i = 0; i < word.length; i++)
        if (!strchr(bytes, word.start[i]))
            return false;
    return word.length > 0;
}

static inline ByteMarks mark_hex_digits(EightBytes bytes) {
    return eight_bytes_between(bytes, '0', '9') | eight_bytes_between(bytes, 'a', 'f');
}

static inline size_t count_hex_digits(Text text) {
    size_t count = 0;
    for (; text.length - count >= sizeof(EightBytes); count += sizeof(EightBytes)) {
        size_t run = eight_bytes_run(mark_hex_digits(eight_bytes_at(text.start + count)));
        if (run < sizeof(EightBytes))
            return count + run;
    }
    while (count < text.length && mark_hex_digits((unsigned char)text.start[count]))
        count++;
    return count;
}

static bool is_address(Text word) {
    return word.length && word.length <= ADDRESS_WIDTH && count_hex_digits(word) == word.length;
}

/* The offset of the parenthesis that the last byte closes. */
static size_t find_last_group(Text text) {
    size_t depth = 0;
    for (size_t at = text.length; text_last(text) == ')' && at-- > 0;) {
        depth += text.start[at] == ')';
        if (text.start[at] == '(' && --depth == 0)
            return at;
    }
    return TEXT_NOT_FOUND;
}

static Text take_module(Text *text) {
    size_t open = find_last_group(*text);
    if (open == TEXT_NOT_FOUND || (open > 0 && !is_blank(text->start[open - 1])))
        return text_of("");
    Text module = text_from(text_before(*text, text->length - 1), open + 1);
    *text = text_trim_end(text_before(*text, open));
    return module;
}

static Text without_offset(Text text) {
    size_t plus = text_find_last(text, "+0x");
    bool has_offset = plus != TEXT_NOT_FOUND && is_address(text_from(text, plus + strlen("+0x")));
    return has_offset ? text_before(text, plus) : text;
}

static Text if_known(Text name) {
    return text_is(name, "[unknown]") || text_is(name, "unknown") ? text_of("") : name;
}

bool script_split_frame(Text line, ScriptFrame *frame) {
    *frame = (ScriptFrame){0};
    Text address = text_take_word(&line);
    if (!is_address(address))
        return false;
    frame->inlined = text_take_suffix(&line, "(inlined)");
    line = text_trim_end(line);
    frame->module = if_known(without_offset(take_module(&line)));
    frame->symbol = text_is(without_offset(line), "[unknown]") ? text_of("") : without_offset(line);
    return true;
}

/* A fast path for perf's own layout of a call chain: a tab, then an address that ends in a fixed
 * column. It needs no loop, and the CPU can start on the rest of the line without waiting for
 * it. */
static inline bool take_aligned_address(Text *line, Text *address) {
    enum { END = 1 + ADDRESS_WIDTH };
    if (line->length <= END || line->start[0] != '\t' || line->start[END] != ' ')
        return false;
    EightBytes left = eight_bytes_at(line->start + 1);
    EightBytes right = eight_bytes_at(line->start + 1 + sizeof left);
    ByteMarks left_digits = mark_hex_digits(left);
    ByteMarks right_digits = mark_hex_digits(right);
    ByteMarks left_spaces = eight_bytes_between(left, ' ', ' ');
    ByteMarks right_spaces = eight_bytes_between(right, ' ', ' ');
    ByteMarks spaces_after_digits =
        (left_spaces & left_digits << 8) | (right_spaces & (right_digits << 8 | left_digits >> 56));
    if (((left_spaces | left_digits) & (right_spaces | right_digits)) != ALL_MARKED ||
        spaces_after_digits || !right_digits)
        return false;
    size_t padding = eight_bytes_run(left_spaces) + eight_bytes_run(right_spaces);
    *address = (Text){line->start + 1 + padding, ADDRESS_WIDTH - padding};
    *line = text_from(*line, END);
    return true;
}

static bool take_address(Text *line, Text *address) {
    if (take_aligned_address(line, address))
        return true;
    Text rest = text_trim_start(*line);
    *address = text_before(rest, count_hex_digits(rest));
    *line = text_from(rest, address->length);
    return address->length && address->length <= ADDRESS_WIDTH &&
           (!line->length || is_blank(*line->start));
}

Text script_frame_key(Text line, Fingerprint *key) {
    Text rest = line;
    Text address;
    if (!take_address(&rest, &address))
        return text_of("");
    size_t plus = text_find_last(rest, "+0x");
    Text after = text_from(rest, plus);
    if (text_take_prefix(&after, "+0x")) {
        after = text_from(after, count_hex_digits(after));
        if (after.length && !text_starts_with(after, " ("))
            after = text_from(rest, plus);
    }
    *key = hash_fingerprint(text_before(rest, plus), after);
    return address;
}

uint32_t script_frame_offset(Text line) {
    line = text_trim_end(line);
    take_module(&line);
    uint64_t offset = 0;
    Text after_name = text_from(line, without_offset(line).length + 1);
    return text_to_hex(after_name, &offset) && offset < NO_ID ? (uint32_t)offset : NO_ID;
}

bool script_split_source(Text line, ScriptSource *source) {
    *source = (ScriptSource){.inlined = text_take_suffix(&line, " (inlined)")};
    line = text_trim(line);
    Text rest = line;
    if (is_address(text_take_word(&rest)) && rest.length)
        return false;
    if (symbol_take_line(&line, &source->line)) {
        source->file = text_is(line, "??") ? text_of("") : line;
        return true;
    }
    /* Without debug information it is `module[address]`. */
    size_t open = text_find_last_byte(line, '[');
    return text_is(line, ":0") || text_is(line, "??:?") ||
           (!rest.length && open != TEXT_NOT_FOUND && text_take_suffix(&line, "]") &&
            is_address(text_from(line, open + 1)));
}

bool script_is_chain_line(Text line) {
    Text rest = line;
    Field first = take_field(&rest);
    return is_address(first.text) &&
           (first.follows_tab || first.width >= TAB_WIDTH + ADDRESS_WIDTH);
}

static bool read_time(Text word, int64_t *time) {
    enum { NANOSECOND_DIGITS = 9 };
    int64_t seconds = 0;
    if (!text_take_digits(&word, &seconds) ||
        !(text_take_prefix(&word, ".") || text_take_prefix(&word, ",")) ||
        !text_take_suffix(&word, ":") || !word.length)
        return false;
    /* No real time overflows. Unsigned arithmetic keeps a damaged one harmless. */
    uint64_t sum = (uint64_t)seconds;
    for (size_t i = 0; i < MAX(word.length, NANOSECOND_DIGITS); i++) {
        char digit = (char)(i < word.length ? word.start[i] : '0');
        if (!is_digit(digit))
            return false;
        sum = i < NANOSECOND_DIGITS ? sum * 10 + (uint64_t)(digit - '0') : sum;
    }
    *time = (int64_t)(sum & INT64_MAX);
    return true;
}

static bool is_recognisable_event(Text event) {
    static const char *const SIGNS[] = {"cycles", "instructions", "-clock", "-misses", "-faults"};
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++)
        if (text_contains(event, SIGNS[i]))
            return true;
    /* A tracepoint is `group:name`. */
    return text_find_byte(event, ':') != TEXT_NOT_FOUND && !text_contains(event, "::") &&
           is_made_of(event, "abcdefghijklmnopqrstuvwxyz0123456789_:");
}

/* Whether the word opens the fields for registers, branches, the instruction or IPC. */
static bool opens_detail(Text word) {
    return text_starts_with(word, "ABI:") || text_is(word, "ilen:") || text_is(word, "insn:") ||
           text_is(word, "IPC:") || (text_starts_with(word, "0x") && text_contains(word, "/0x"));
}

bool script_is_sample_detail(Text line) {
    Text word = take_field(&line).text;
    bool is_source_code = text_first(word) == '|' && is_made_of(text_from(word, 1), "0123456789");
    return is_source_code || opens_detail(word);
}

/* Other fields, such as a page size, have no label. They are whatever follows the module. */
static Text up_to_module(Text frame) {
    size_t open = MIN(text_find(frame, " (/"), text_find(frame, " (["));
    size_t depth = 0;
    for (size_t at = open; at < frame.length; at++) {
        depth += frame.start[at] == '(';
        if (frame.start[at] == ')' && --depth == 0)
            return text_before(frame, at + 1);
    }
    return frame;
}

/* Takes the sampled address and all that follows, and returns the frame in it. A data address or a
 * tracepoint's text may precede it, so it is the last word that fits. */
static Text take_frame(Text *text, bool is_padded) {
    size_t start = text->length;
    size_t end = text->length;
    for (Text rest = *text; rest.length;) {
        size_t at = text->length - rest.length;
        Field field = take_field(&rest);
        bool fits = is_padded && !field.follows_tab
                        ? field.width > ADDRESS_WIDTH
                        : field.text.length >= SHORTEST_ADDRESS || (!at && rest.length);
        if (fits && is_address(field.text)) {
            start = at;
            end = text->length;
        } else if (start < at && at < end && opens_detail(field.text)) {
            end = at;
        }
    }
    Text frame = text_from(text_before(*text, end), start);
    text->length = start;
    return text_last(frame) == ')' ? frame : up_to_module(frame);
}

static bool is_cpu(Text word) {
    return text_take_prefix(&word, "[") && text_take_suffix(&word, "]") &&
           is_made_of(word, "-0123456789");
}

static bool is_pid(Text word) {
    return is_digit(text_last(word)) && is_made_of(word, "-/0123456789");
}

/* The `tod` field: "2024-05-01 12:30:00.123456". */
static Text without_time_of_day(Text text) {
    Field time = last_field(text);
    if (text_first(text_from(time.text, 2)) != ':' || !is_made_of(time.text, ":.0123456789"))
        return text;
    Field date = last_field(without(text, time));
    return is_made_of(date.text, "-0123456789") ? without(without(text, time), date) : text;
}

/* Reads `comm pid/tid [cpu] mode tod` from its end, since the command may hold anything. */
static void read_task(Text text, bool is_padded, ScriptHeader *header) {
    text = without_time_of_day(text);
    Field last = last_field(text);
    Text before = last_field(without(text, last)).text;
    if (last.text.length <= 2 && is_made_of(last.text, "KUHGg") &&
        (is_cpu(before) || is_pid(before)))
        text = without(text, last);
    if (is_cpu(last_field(text).text))
        text = without(text, last_field(text));
    last = last_field(text);
    header->has_pid =
        is_pid(last.text) &&
        (!is_padded || last.width > MIN(PID_WIDTH, last.text.length + 1) ||
         last.width == text.length || text_find_byte(last.text, '/') != TEXT_NOT_FOUND ||
         text_find_byte(text, '\t') != TEXT_NOT_FOUND);
    header->ids = header->has_pid ? last.text : text_of("");
    header->comm = text_trim(header->has_pid ? without(text, last) : text);
}

/* With no time between them, a pid and a period differ only in their padding. */
static void read_untimed_task(Text text, bool is_padded, ScriptHeader *header) {
    Field last = last_field(text);
    int64_t number = 0;
    if (text_to_digits(last.text, &number)) {
        Text before = last_field(without(text, last)).text;
        header->has_period = last.width >= PERIOD_WIDTH || is_cpu(before) ||
                             (is_pid(before) && text_find_byte(before, '/') != TEXT_NOT_FOUND);
        header->may_hide_period = !header->has_period && !is_padded;
    }
    if (header->has_period) {
        header->period = number;
        text = without(text, last);
    }
    read_task(text, is_padded, header);
}

/* A spreadsheet may have grouped a period's thousands. Only an event's name can show where such a
 * number ends. */
static bool take_grouped_period(Text *text, int64_t *period) {
    enum { GROUP = 3, THOUSAND = 1000 };
    Text rest = text_trim_start(*text);
    int64_t sum = 0;
    if (!text_take_digits(&rest, &sum) || sum >= THOUSAND)
        return false;
    for (int64_t group = 0;
         rest.length > GROUP && strchr(" ,.'", *rest.start) && sum < INT64_MAX / THOUSAND &&
         text_to_digits(text_before(text_from(rest, 1), GROUP), &group);
         rest = text_from(rest, 1 + GROUP))
        sum = sum * THOUSAND + group;
    Text after = rest;
    if (!is_blank(text_first(rest)) || text_last(take_field(&after).text) != ':')
        return false;
    *text = rest;
    *period = sum;
    return true;
}

static bool take_period(Text *text, int64_t *period) {
    if (take_grouped_period(text, period))
        return true;
    Text rest = *text;
    Field field = take_field(&rest);
    Text after = rest;
    Text next = take_field(&after).text;
    /* An address can be all digits too. It is wider, and a symbol follows it. */
    bool is_wide = field.width > ADDRESS_WIDTH && field.text.length <= ADDRESS_WIDTH;
    bool may_be_wide =
        field.follows_tab && next.length && text_last(next) != ':' && !is_address(next);
    if (is_wide || may_be_wide || !text_to_digits(field.text, period))
        return false;
    *text = rest;
    return true;
}

static void read_after_time(Text text, bool is_padded, ScriptHeader *header) {
    header->has_period = take_period(&text, &header->period);
    Text rest = text;
    Field field = take_field(&rest);
    if (text_take_suffix(&field.text, ":")) {
        header->event = field.text;
        text = rest;
    }
    header->frame = take_frame(&text, is_padded);
}

/* The offset just past the time, or else past the first word that ends in a colon, or 0. */
static size_t find_anchor(Text line, ScriptHeader *header) {
    size_t anchor = 0;
    for (Text rest = line; rest.length;) {
        Text word = take_field(&rest).text;
        if (text_last(word) != ':')
            continue;
        header->has_time = read_time(word, &header->time);
        if (header->has_time)
            return line.length - rest.length;
        anchor = anchor ? anchor : line.length - rest.length;
    }
    return anchor;
}

bool script_is_padded_frame(Text text) {
    Text rest = text;
    Field address = take_field(&rest);
    ScriptFrame frame;
    if (!script_split_frame(text, &frame) || (!frame.symbol.length && !frame.module.length))
        return false;
    bool has_zeros = address.text.length > 1 && text_first(address.text) == '0';
    Text name = frame.symbol;
    while (is_digit(text_last(name)))
        name.length--;
    bool has_decimal_offset = text_last(name) == '+' && name.length < frame.symbol.length;
    return address.width > ADDRESS_WIDTH - TAB_WIDTH * (size_t)address.follows_tab && !has_zeros &&
           !has_decimal_offset && !is_digit(text_first(frame.symbol)) &&
           !text_contains(text_trim(text), "  ");
}

ScriptHeader script_split_header(Text line) {
    ScriptHeader header = {.is_side_band = text_contains(line, "PERF_RECORD_")};
    bool is_padded = text_contains(line, "  ");
    Text head = text_before(line, find_anchor(line, &header));
    Text tail = text_from(line, head.length);
    Field anchor = last_field(head);
    if (header.has_time) {
        header.is_certain = true;
        read_task(without(head, anchor), is_padded, &header);
        read_after_time(tail, is_padded, &header);
        return header;
    }
    Text before_frame = line;
    Text frame = take_frame(&before_frame, true);
    if (head.length && head.length <= before_frame.length) {
        header.event = text_before(anchor.text, anchor.text.length - 1);
        header.is_certain = is_recognisable_event(header.event);
        header.frame = take_frame(&tail, is_padded);
        read_untimed_task(without(head, anchor), is_padded, &header);
    } else {
        header.frame = frame;
        read_untimed_task(before_frame, is_padded, &header);
    }
    return header;
}
