/* How busy each thread was over time, and in what. */
#pragma once

#include "model/costs/analysis.h"

enum { MOST_ACTIVITIES = 6 };

/* The cost of one thread in one activity. That is the outermost function of a stack which is not
 * there nearly all the time, as main is. So a narrower range of time shows finer activities. */
typedef struct {
    RowId row;     /* of the activities' grouping; NO_ID for all the lesser ones */
    uint32_t rank; /* of that row, by its cost in all threads */
    int64_t cost;
    Period period;
    size_t first_slice, slice_count; /* of the window's */
    float *slices;
} Track;

/* A thread. Its tracks are neighbours, the heaviest first. */
typedef struct {
    RowId group, task;
    uint32_t first_track, track_count;
} Lane;

typedef struct {
    const Grouping *groups, *tasks, *activities;
    ARRAY(Lane) lanes; /* those of one group are neighbours */
    ARRAY(Track) tracks;
    Period window;
    size_t resolution; /* how many slices the window has */
    double full_rate;  /* the cost in a nanosecond of a thread that never waits */
    Arena arena;
} Activity;

/* Of the selection, whose metric must be timed. Threads are grouped as in `groups`. */
Activity activity_measure(const Analysis *analysis, const Grouping *groups);
void activity_free(Activity *activity);

/* Adds the track's cost in each of `count` parts of the window, in threads that never wait. */
void activity_add_load(const Activity *activity, const Track *track, double *loads, size_t count);
