/* When each cost was incurred. An entry takes a few bytes and a long log spills to disk, so times
 * never need rounding. All zeroes is an empty log. */
#pragma once

#include "model/base/spool.h"

typedef enum {
    TIMED_INSTANT, /* the cost was noticed at that time, as a sample's is */
    TIMED_SPAN,    /* the cost is nanoseconds, and lasted from that time on */
    TIMED_CALL,    /* a span that also begins a call */
    TIMED_SAMPLE,  /* a span that also begins with a cost of 1 in the log's `counter` */
    TIMED_SPREAD,  /* the cost grew evenly over `length` nanoseconds from that time on */
} TimedKind;

typedef struct {
    int64_t time; /* in nanoseconds, on the file's clock */
    int64_t cost;
    uint32_t sample, metric;
    TimedKind kind;
    int64_t length;
} TimedCost;

/* Moves a fraction of one sample's logged costs to another sample. It is for files that divide cost
 * among source lines only for the run as a whole. */
typedef struct {
    uint32_t from, to;   /* samples */
    int64_t part, whole; /* `to` takes this fraction of what `from` has left */
} TimedShare;

typedef enum {
    TIMES_OWN,      /* the file's clock, which starts anywhere */
    TIMES_CALENDAR, /* it counts from 1970, so other files can share it */
    TIMES_ALIGNED,  /* several files' own clocks, moved to start together */
    TIMES_MIXED,    /* only some files use calendar time, so no range is known */
} Clock;

typedef struct {
    Spool entries;
    size_t count;
    int64_t last_time;
    uint32_t counter; /* the metric that counts TIMED_SAMPLE entries, if there are any */
    ARRAY(TimedShare) shares;
    Clock clock;
} TimeLog;

void time_log_add(TimeLog *log, TimedCost entry);
void time_log_free(TimeLog *log);

/* Reads the entries in the order in which they were added. */
typedef struct {
    SpoolReader blocks;
    Text rest;
    int64_t time;
} TimeReader;

TimeReader time_log_read(const TimeLog *log);
bool time_log_next(TimeReader *reader, TimedCost *entry);
/* Returns 0, or the errno of the failure that lost entries. */
int time_log_close(TimeReader *reader);

/* amount * part / whole, rounded, and never more than `amount`. */
int64_t amount_share(int64_t amount, int64_t part, int64_t whole);
