/* Chrome trace events, between reading and storing. Times are in nanoseconds. */
#pragma once

#include "parsers/shared/format.h"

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

typedef struct {
    Task task;
    uint32_t process; /* an index of the trace's `process_names` */
    ARRAY(TraceSlice) slices;
    ARRAY(TraceMark) marks;
} TraceThread;

typedef struct {
    Parse *parse;
    ARRAY(TraceLabel) labels;
    ARRAY(TraceThread) threads;
    ARRAY(StringId) process_names;
    int64_t beginning; /* the date at time 0, or ABSENT */
    bool from_llvm;    /* clang, or another of its tools, such as lld or rustc */
} Trace;

/* Nests each thread's slices, and adds them to the profile. */
void trace_store(Trace *trace);
