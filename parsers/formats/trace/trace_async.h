/* Pairs the begins and ends of asynchronous events, which nest by category and id. */
#pragma once

#include "parsers/formats/trace/trace.h"

/* Start with all zeroes. */
typedef struct {
    size_t next_mark;
    uint32_t *latest_of_label; /* the open slice that an end of that name would close */
    size_t unbegun;
} AsyncPairing;

/* Replaces the slices of `track` with those of the trace's next track, and gives it the task of the
 * thread that began it. False after the last, when it has freed what it used. */
bool trace_next_async_track(Trace *trace, AsyncPairing *pairing, TraceThread *track);
