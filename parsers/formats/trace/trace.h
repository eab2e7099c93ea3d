/* Chrome trace events, between reading and storing. Times are in nanoseconds. */
#pragma once

#include "parsers/shared/json_stream.h"

/* The end of a slice that the trace never ends. */
#define UNENDED INT64_MAX

/* What events are called. `spelled` is "NAME", or "NAME: DETAIL". */
typedef struct {
    StringId name, spelled;
} TraceLabel;

typedef struct {
    int64_t start, end;
    uint32_t label;
    int32_t rank; /* of two slices with the same times, the lower is the outer */
} TraceSlice;

/* A B event, or with NO_ID as its label an E event. */
typedef struct {
    int64_t time;
    uint32_t label;
    int32_t order;
} TraceMark;

/* A begin or an end of an asynchronous event. An end without a name has NO_ID as its label. */
typedef struct {
    int64_t time;
    uint64_t track; /* a hash of its category and id */
    uint32_t label, thread;
    int32_t order;
    bool begins;
} AsyncMark;

typedef struct {
    Task task;
    TaskId id;        /* once it is stored */
    uint32_t process; /* an index of the trace's `process_names` */
    ARRAY(TraceSlice) slices;
    ARRAY(TraceMark) marks;
} TraceThread;

typedef struct {
    Parse *parse;
    ARRAY(TraceLabel) labels;
    ARRAY(TraceThread) threads;
    ARRAY(AsyncMark) async_marks;
    ARRAY(StringId) process_names;
    int64_t beginning; /* the date at time 0, or ABSENT */
    bool from_llvm;    /* clang, or another of its tools, such as lld or rustc */
} Trace;

/* ABSENT unless the value is a usable time. Sums of two such times do not overflow. */
int64_t trace_read_microseconds(const JsonValue *value);

/* A time of the trace, on the profile's clock. */
static inline int64_t trace_clock(const Trace *trace, int64_t time) {
    return trace->beginning == ABSENT ? time : time + trace->beginning;
}

/* Adds the threads to the profile, with their slices nested. */
void trace_store_slices(Trace *trace);
/* Then the same for asynchronous events. They overlap the slices, so they have their own metric. */
void trace_store_async(Trace *trace);
