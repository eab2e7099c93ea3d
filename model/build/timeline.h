/* How many steps of the last build ran at once, and each step's share of the wall time. */
#pragma once

#include "model/query/selection.h"

/* The names of some figures of a timeline's rows. The last two cover all that the row started. */
#define FIGURE_ALONE "alone"
#define FIGURE_TOTAL_CPU "total_cpu"
#define FIGURE_LARGEST_MEMORY "largest_memory"

/* Of the selection's window. Times are in seconds. */
typedef struct {
    Period window;
    double wall;
    double busy; /* CPU time in a recording, and else the steps' summed time */
    size_t most_at_once;
    size_t loneliest; /* the interval that ran alone for longest */
    double alone;     /* for how long */
    bool is_serial;   /* it did so by running its steps one at a time */

    /* By interval, for the time in which it had no child running. */
    double *wall_share; /* each moment is divided among the steps then at work */
    double *solitude;   /* with that of its parts and, if it is serial, of its steps */
} Timeline;

/* The metric must have a timeline. */
Timeline timeline_measure(const Selection *selection);
void timeline_free(Timeline *timeline);

/* The busy cores, or else the running steps, on average in each of `count` slices of the window.
 * A recording must have been read with its times. */
void timeline_activity(const Profile *profile, Period window, double *slices, size_t count);

/* In seconds, from the first start to the last end. */
double timeline_wall(const Profile *profile);
/* The part of the interval that is in the window. It has no length if there is none. */
Period interval_within(const Interval *interval, Period window);
/* NULL in a build log. */
const RecordedProcess *interval_process(const Profile *profile, size_t interval);

static inline double seconds_between(int64_t start, int64_t end) {
    return ((double)end - (double)start) / NANOSECONDS;
}
