/* How busy each thread was over time, and in what. */
#pragma once

#include "model/costs/analysis.h"

enum { MOST_ACTIVITIES = 6 };

/* The cost of one thread in one activity. A stack's activity is its outermost function that is not
 * on the stack nearly all the time (as main is). So a narrower time range shows finer
 * activities. */
typedef struct {
    RowId row;     /* of the activities' grouping; NO_ID for all the lesser ones */
    uint32_t rank; /* of that row, by its cost in all threads */
    int64_t cost;
    Period period;
    size_t first_slice, slice_count; /* of the window's */
    float *slices;
} Track;

/* A thread. Its tracks are contiguous, the heaviest first. */
typedef struct {
    RowId group, task;
    uint32_t first_track, track_count;
} Lane;

typedef struct {
    const Grouping *groups, *tasks, *activities;
    ARRAY(Lane) lanes; /* a group's lanes are contiguous */
    ARRAY(Track) tracks;
    Period window;
    size_t resolution; /* how many slices the window has */
    double full_rate;  /* the cost per nanosecond of a thread that never waits */
    Arena arena;
} Activity;

/* Measures the selection, whose metric must have times. Threads are grouped as in `groups`. */
Activity activity_measure(const Analysis *analysis, const Grouping *groups);
void activity_free(Activity *activity);

/* Adds the track's load in each of `count` equal parts of the window. A load of 1 is one thread
 * that never waits. */
void activity_add_load(const Activity *activity, const Track *track, double *loads, size_t count);
