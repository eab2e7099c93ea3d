/* What a query's steps leave of one profile. */
#pragma once

#include "model/query/figure.h"
#include "model/query/runs.h"
#include "model/query/time_range.h"

typedef struct {
    const Profile *profile;
    const Metric *metric;
    Column self, calls; /* by sample: borrowed from the profile, or else from `in_range` */
    RangeCosts in_range;
    Period window; /* the range of time, or else all of it */
    bool *task_dropped;
    bool *stack_dropped;
    bool *frame_hidden;   /* gone from the stacks */
    bool *frame_unlisted; /* still in the stacks, but in no row of a table */
    bool drops_tasks, drops_stacks, unlists_frames;
} Selection;

/* On failure the selection must still be freed. If it was cancelled, `error` is not set. */
bool selection_make(Selection *selection, Runs *runs, size_t run, const Metric *metric,
                    const Query *query, Progress *progress, Error *error);
void selection_free(Selection *selection);

/* Whether the sample belongs to the metric and survives the steps. */
static inline bool selection_has(const Selection *selection, SampleId id) {
    Sample sample = selection->profile->samples.items[id];
    return metric_has_sample(selection->metric, &selection->self, id) &&
           !selection->task_dropped[sample.task] && !selection->stack_dropped[sample.stack];
}

/* The same for an arc. A profile's arcs may have come with its other metrics. */
static inline bool selection_has_arc(const Selection *selection, const Arc *arc) {
    Shape shape = selection->metric->shape;
    return shape != SHAPE_STACKS && shape != SHAPE_FLAT &&
           (!arc->task || !selection->task_dropped[arc->task]);
}

/* Whether it drops tasks, and has arcs that do not say whose they are. */
bool selection_mixes_arcs(const Selection *selection);
/* A sample's self cost, with the percentage that its report printed. */
Figure selection_self(const Selection *selection, SampleId sample);
