/* Turns a chunk's stack traces, methods, classes and threads into the profile's items, each once.
 */
#pragma once

#include "parsers/formats/jfr/chunk.h"
#include "parsers/shared/format.h"

#define JFR_TRUNCATED "(truncated)"

typedef struct {
    uint64_t method;
    uint32_t line;
    FrameId frame; /* plus one */
} JfrRecentFrame;

/* A frame of the stack trace that is being read. */
typedef struct {
    const uint8_t *start;
    JfrRecentFrame *recent;
    uint64_t method;
    uint32_t line;
} JfrListedFrame;

/* Start with `parse` and `pid` set. */
typedef struct {
    Parse *parse;
    const JfrChunk *chunk;
    int64_t pid; /* or ABSENT */
    StringId process_name;
    ARRAY(JfrListedFrame) frames;
    JfrRecentFrame *recent; /* a cache by method and line, which saves three lookups */
    size_t recent_mask;
    Buffer class_name, method_name, descriptor, label;
} JfrNamer;

void jfr_namer_enter(JfrNamer *namer, const JfrChunk *chunk);

/* Each takes the field of a record that holds such a constant's key. */
/* NO_ID if the constant is missing. */
StackId jfr_stack(JfrNamer *namer, const JfrRecord *record, uint32_t field);
TaskId jfr_task(JfrNamer *namer, const JfrRecord *record, uint32_t field);
/* The frame `new CLASS`. */
FrameId jfr_allocation_frame(JfrNamer *namer, const JfrRecord *record, uint32_t field);

void jfr_namer_free(JfrNamer *namer);
