/* The timeline of samples: processes, their threads, and what each thread was busy in. */
#pragma once

#include "model/costs/activity.h"
#include "model/trees/tree.h"

/* The tracks that a row sums up. */
typedef struct {
    const Activity *activity;
    uint32_t first_lane, lane_count;
    uint32_t first_track, track_count;
} ActivityRow;

/* NULL for any other kind of row. */
static inline const ActivityRow *activity_row_of(const Node *node) {
    return node->kind == ROW_ACTIVITY ? node->detail : NULL;
}

/* The row's heaviest activity, or NULL. */
const Label *activity_row_chief(const ActivityRow *row);

/* The metric must be timed. */
Tree *activity_tree_create(Analysis *analysis);
