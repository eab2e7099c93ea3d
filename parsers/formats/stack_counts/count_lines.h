/* The kinds of line that bcc, bpftrace and DTrace print around their stacks. Lines come without
 * their indentation. */
#pragma once

#include "parsers/shared/format.h"

/* What a tool's first line says of its counts. */
typedef struct {
    const char *metric, *unit;
    int64_t scale;
    bool names_processes; /* its ids are those of processes, and not of threads */
} CountHeading;

typedef struct {
    Text name;
    int64_t id; /* or ABSENT */
} CountOwner;

/* NULL for any other line. */
const CountHeading *count_read_heading(Text line);
/* `- oven (410)`, `oven [410]`, `target: oven 410` or `waker: oven`. */
bool count_read_owner(Text line, CountOwner *owner);
/* The start of an entry of a bpftrace map, `@name[`. Takes that, and gives the name. */
bool count_take_map(Text *line, Text *name);
/* The end of one, `]: 12`. Takes that, and gives what follows the colon. */
bool count_take_map_value(Text *line, Text *value);

bool count_is_address(Text word);
/* module`function+0x10, or a bare address. */
bool count_is_dtrace_frame(Text line);
/* A prompt, a fence, a sentence, or what a tool says besides its stacks. */
bool count_is_other_text(Text line);
/* Whether a kernel's stack could start with this frame. */
bool count_enters_kernel(Text line);
FrameId count_frame(Parse *parse, Text line);

Score count_probe(const Preview *preview);
