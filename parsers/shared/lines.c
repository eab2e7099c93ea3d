#include "parsers/shared/lines.h"

#include "model/profile/limits.h"

enum { SHORTEST_BROKEN_LINE = 64 << 10 };

void lines_init(Lines *lines, Input *input, LogPrefix prefix, Error *error) {
    *lines = (Lines){.input = input, .prefix = prefix, .error = error};
}

void lines_free(Lines *lines) {
    buffer_free(&lines->scratch);
}

/* How many bytes of `bytes` are whole lines. The first `searched` hold no line end. */
static size_t whole_lines_length(Text bytes, size_t searched) {
    Text fresh = text_from(bytes, searched);
    size_t end = text_find_last_byte(fresh, '\n');
    if (end == TEXT_NOT_FOUND) {
        /* A final CR may be half of a CRLF. */
        while (text_last(fresh) == '\r')
            fresh.length--;
        end = text_find_last_byte(fresh, '\r');
    }
    return end == TEXT_NOT_FOUND ? 0 : searched + end + 1;
}

static bool refuse_long_line(Lines *lines) {
    return error_set(lines->error, "line %zu is longer than %d MiB; check that this is a profile",
                     lines->number + 1, LIMIT_LINE_BYTES >> 20);
}

/* Lines are examined in batches, so that clean input costs one vectorised pass. */
static bool read_batch(Lines *lines) {
    input_skip(lines->input, lines->batch_bytes);
    Text bytes = {0};
    size_t length = 0;
    for (size_t searched = 0; !length; searched = bytes.length) {
        if (searched > LIMIT_LINE_BYTES)
            return refuse_long_line(lines);
        bytes = input_peek(lines->input, searched + 1);
        if (bytes.length <= searched) {
            length = bytes.length;
            break;
        }
        length = whole_lines_length(bytes, searched);
        if (!length && lines->breaks_after && bytes.length > SHORTEST_BROKEN_LINE)
            length = text_find_last_byte(bytes, lines->breaks_after) + 1;
    }
    lines->batch_bytes = length;
    lines->pending = text_before(bytes, length);
    lines->dirty = paste_needs_cleaning(lines->pending);
    lines->has_returns = lines->dirty && text_find_byte(lines->pending, '\r') != TEXT_NOT_FOUND;
    lines->is_plain = !lines->dirty && !lines->prefix.present && length <= LIMIT_LINE_BYTES;
    return length > 0;
}

/* CR ends a line too, and CRs just before an LF belong to it. */
static Text take_line_with_returns(Text *pending) {
    size_t end = 0;
    while (end < pending->length && pending->start[end] != '\n' && pending->start[end] != '\r')
        end++;
    Text line = text_before(*pending, end);
    *pending = text_from(*pending, end);
    if (!text_take_prefix(pending, "\r\r\n") && !text_take_prefix(pending, "\r\n"))
        *pending = text_from(*pending, 1);
    return line;
}

__attribute__((noinline)) static bool next_of_any_kind(Lines *lines, Text *line) {
    if (lines->repeat) {
        lines->repeat = false;
        *line = lines->current;
        return true;
    }
    if (!lines->pending.length && !read_batch(lines))
        return false;
    size_t available = lines->pending.length;
    Text text = lines->has_returns ? take_line_with_returns(&lines->pending)
                                   : text_take_until(&lines->pending, '\n');
    if (text.length > LIMIT_LINE_BYTES)
        return refuse_long_line(lines);
    lines->number++;
    lines->unterminated = text.length == available;
    if (lines->dirty && paste_needs_cleaning(text))
        text = paste_clean(text, &lines->scratch);
    if (lines->prefix.present)
        text = paste_strip_prefix(text, &lines->prefix);
    *line = lines->current = text_trim_end(text);
    return true;
}

/* Clean lines are nearly all there are, and this much can be inlined into a parser's loop. */
bool lines_next(Lines *lines, Text *line) {
    const char *start = lines->pending.start;
    size_t available = lines->pending.length;
    const char *end =
        available && lines->is_plain && !lines->repeat ? memchr(start, '\n', available) : NULL;
    if (!end)
        return next_of_any_kind(lines, line);
    size_t length = (size_t)(end - start);
    lines->pending.start = end + 1;
    lines->pending.length = available - length - 1;
    lines->number++;
    while (length && is_blank(start[length - 1]))
        length--;
    lines->current.start = line->start = start;
    lines->current.length = line->length = length;
    return true;
}

void lines_unread(Lines *lines) {
    lines->repeat = true;
}
