/* What a query's steps leave of one profile. */
#pragma once

#include "model/query/runs.h"

typedef struct {
    const Profile *profile;
    const Metric *metric;
    bool *task_dropped;
    bool *stack_dropped;
    bool *frame_hidden;   /* gone from the stacks */
    bool *frame_unlisted; /* still in the stacks, but in no row of a table */
    bool drops_tasks, unlists_frames;
} Selection;

/* On failure the selection must still be freed. */
bool selection_make(Selection *selection, Runs *runs, size_t run, const Metric *metric,
                    const Query *query, Error *error);
void selection_free(Selection *selection);

/* Whether the sample belongs to the metric and survives the steps. */
static inline bool selection_has(const Selection *selection, SampleId id) {
    Sample sample = selection->profile->samples.items[id];
    return (column_get(&selection->metric->self, id) != ABSENT ||
            metric_printed(selection->metric, id)) &&
           !selection->task_dropped[sample.task] && !selection->stack_dropped[sample.stack];
}
