/* The lines of an input, as the profiler wrote them: without line ends (LF, CRLF or CR), trailing
 * blanks, colour codes, no-break spaces, line numbers or a log's prefix. Indentation is kept. */
#pragma once

#include "parsers/shared/input.h"
#include "parsers/shared/paste.h"

typedef struct {
    size_t number;     /* of the line last returned, from 1 */
    bool unterminated; /* that line ended the input without a line end, so it may be cut short */
    Text current;
    /* A format whose lines have no limit sets this. A long line then comes in pieces, which end in
     * this byte and are counted as lines. */
    char breaks_after;

    /* The rest is private. */
    Input *input;
    Error *error;
    LogPrefix prefix;
    Text pending;       /* whole lines that are in memory */
    size_t batch_bytes; /* to skip in the input once they are used up */
    bool is_plain, dirty, has_returns, repeat;
    Buffer scratch;
} Lines;

void lines_init(Lines *lines, Input *input, LogPrefix prefix, Error *error);
void lines_free(Lines *lines);

/* The line lasts until the next call. False at the end of the input, and soon after any error. */
bool lines_next(Lines *lines, Text *line);
/* Makes the next call return the current line again. */
void lines_unread(Lines *lines);

/* For a parser of very short lines, which finds their ends as it reads them. This is the start of
 * the next line, if that needs no cleaning and ends in an LF; or else NULL. */
static inline const char *lines_peek_plain(const Lines *lines) {
    bool is_ready = lines->is_plain && !lines->repeat && text_last(lines->pending) == '\n';
    return is_ready ? lines->pending.start : NULL;
}

/* Makes that line the current one. `end` is its LF. */
static inline void lines_pass_plain(Lines *lines, const char *end) {
    size_t length = (size_t)(end - lines->pending.start);
    lines->current = (Text){lines->pending.start, length};
    lines->pending = (Text){end + 1, lines->pending.length - length - 1};
    lines->number++;
}
