/* Turns sample records into stacks and costs. */
#pragma once

#include "parsers/formats/perf/data/chains.h"
#include "parsers/formats/perf/data/events.h"

/* Set `events` and `chains.processes`, and leave the rest zero. */
typedef struct {
    Events *events;
    Chains chains;
    MachineState user; /* of the current sample */
    IdMap number_of_id, index_of_counter;
    ARRAY(uint64_t) last_counts;
    uint64_t count;
} Samples;

/* False if the record is damaged. */
bool samples_add(Samples *samples, const Record *record);
void samples_free(Samples *samples);
