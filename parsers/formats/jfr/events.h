/* Adds the events of a chunk that hold cost. */
#pragma once

#include "parsers/formats/jfr/constants.h"

#define CPU_TIME "cpu-time"
#define ALLOCATED "allocated"

/* Start with only the namer set. */
typedef struct {
    JfrNamer namer;
    IdMap samples;          /* by stack and task */
    StringId sampled_event; /* what async-profiler sampled, if that was not the CPU */
    bool samples_wall_too;  /* it was asked for wall-clock samples beside those */
    size_t default_rank;    /* the default metric's index in SOURCES, plus one */
    double lost_samples;
    size_t stackless; /* events whose stack trace is missing */
    IdMap allocating_tasks;
    int64_t first_allocations; /* the weight of each thread's first sample */
    Buffer scratch;
} JfrEvents;

void jfr_add_events(JfrEvents *events, JfrChunk *chunk);
/* Adds the notes, and frees the memory in `events`. */
void jfr_finish_events(JfrEvents *events);
