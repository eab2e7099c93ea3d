/* Samples inside a trace: V8's profiles, which come in chunks, and those that name one of the
 * document's `stackFrames`. */
#pragma once

#include "parsers/formats/trace/trace.h"
#include "parsers/formats/v8/tree.h"

typedef struct {
    int64_t time; /* in a chunk, since the sample before */
    uint32_t id, line;
} TraceSample;

typedef struct {
    int64_t time;
    size_t first, count;
} SampleChunk;

/* The samples of one run of a sampler on one thread. */
typedef struct {
    uint32_t thread, scope;
    int64_t start; /* ABSENT until its Profile event is read */
    ARRAY(TraceSample) samples;
    ARRAY(SampleChunk) chunks;
} SampleSeries;

/* Start with only `tree.parse` set. */
typedef struct {
    V8Tree tree;
    ARRAY(SampleSeries) series;
    IdMap series_of_key;

    /* What the current event holds. Its process and id may follow it. */
    struct {
        ARRAY(TraceSample) samples;
        size_t ids, deltas, lines; /* how many of each it has listed */
        size_t first_node;
        int64_t start;
    } event;
    struct {
        uint32_t id, parent_id, home_line;
        StringId spelled;
    } frame;
    size_t untimed;
} TraceSamples;

/* These take the values and the ends of containers whose place is before DOCUMENT. */
void trace_samples_read(TraceSamples *samples, const JsonValue *value);
void trace_samples_close(TraceSamples *samples, const JsonValue *value);

void trace_samples_begin_event(TraceSamples *samples);
/* The event is a part of the profile with this key. The first part names the sampled thread. */
void trace_samples_add_part(TraceSamples *samples, uint64_t key, bool is_first, uint32_t thread,
                            int64_t time);
/* Forgets the nodes of an event that is cut off, or is no part of a profile. */
void trace_samples_drop_event(TraceSamples *samples);
void trace_samples_add_one(TraceSamples *samples, uint32_t thread, int64_t time, Text frame_id);

/* The trace's threads must have been stored. */
void trace_samples_store(TraceSamples *samples, const Trace *trace);
void trace_samples_free(TraceSamples *samples);
