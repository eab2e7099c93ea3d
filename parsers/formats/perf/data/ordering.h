/* Puts records in time order. perf copies out each CPU's buffer in turn and marks the end of each
 * such round, so a record can be overtaken only by those of its own round and the next. */
#pragma once

#include "parsers/formats/perf/data/records.h"

typedef struct {
    uint64_t time;
    size_t offset;
    RecordHeader header; /* whose size is that of the body alone */
} Waiting;

typedef ARRAY(Waiting) WaitingList;

/* Set `deliver` and `context`, and leave the rest zero. */
typedef struct {
    void (*deliver)(void *context, const Record *record);
    void *context;
    WaitingList waiting, spare_waiting;
    Buffer bodies, spare;
    uint64_t latest, latest_of_last_round;
} Ordering;

/* Copies the record, or delivers it at once if it has no time. */
void ordering_add(Ordering *ordering, const Record *record, uint64_t time);
void ordering_end_round(Ordering *ordering);
void ordering_deliver_all(Ordering *ordering);
void ordering_free(Ordering *ordering);
