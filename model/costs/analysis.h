/* One query applied to one profile. Indexes that only some views need are made on first use. */
#pragma once

#include "model/base/progress.h"
#include "model/costs/arc_index.h"
#include "model/costs/include_costs.h"
#include "model/costs/stack_index.h"

typedef struct {
    Runs *runs;
    size_t run;
    Query query;
    const Profile *profile;
    const Metric *metric;
    Selection selection;
    CallTree calls;          /* on stacks */
    Figure *function_totals; /* on rows and arcs */
    size_t *sharers;         /* reference count of the three above, which no grouping affects */
    Grouping *grouping;
    Tally *rows;            /* by row of the grouping */
    HeaderUse *header_uses; /* by row, under GROUP_HEADER */
    LineSaving *savings;    /* by row, under GROUP_INCLUDE */
    Figure kept;            /* the self cost of all rows */

    Pattern *filter;          /* borrowed; NULL for none */
    const Label *sought;      /* while set, only this label matches */
    bool *row_matches;        /* by row, whether it matches `filter` or `sought` */
    unsigned filter_revision; /* tells trees when to match again */

    StackIndex *stack_index;
    ArcIndex *arc_index;
} Analysis;

/* NULL when a pattern is invalid or too slow, or the work is cancelled. Reuses what it can of
 * `previous`, which may be NULL and stays valid. */
Analysis *analysis_create(Runs *runs, size_t run, MetricId metric, const Query *query,
                          Analysis *previous, Progress *progress, Error *error);
void analysis_free(Analysis *analysis);

static inline bool analysis_has_stacks(const Analysis *analysis) {
    return analysis->metric->shape == SHAPE_STACKS;
}

/* Whether rows are parts of a compiler's work, for which inclusive cost is what matters. */
static inline bool analysis_is_of_compiler(const Analysis *analysis) {
    Group group = analysis->query.group;
    return analysis->metric->build == BUILD_TRACE &&
           (group_is_for_builds(group) || group == GROUP_TEMPLATE);
}

/* NULL for GROUP_CAPTURE when the query has no pattern. */
Grouping *analysis_grouping(const Analysis *analysis, Group group);
/* By key; free it. Frames that the query's steps took off the list count for no key. */
Tally *analysis_tally(const Analysis *analysis, Keys keys);
/* The same, with those frames counted. */
Tally *analysis_tally_all(const Analysis *analysis, Keys keys);
/* The frame that has a sample's self cost. NO_ID if it has none, or is not selected. */
FrameId analysis_self_frame(const Analysis *analysis, SampleId id);
/* Whether the sample is selected, and the query's steps leave its self frame on the list. */
bool analysis_lists_sample(const Analysis *analysis, SampleId id);
/* By row of a grouping by task; free it. */
Tally *analysis_tally_tasks(const Analysis *analysis, const Grouping *tasks);

const StackIndex *analysis_stack_index(Analysis *analysis);
const ArcIndex *analysis_arc_index(Analysis *analysis);

/* By row, whether the pattern matches; free it, or hand it to analysis_set_filter. */
bool *analysis_match_rows(const Analysis *analysis, Pattern *pattern);
void analysis_set_filter(Analysis *analysis, Pattern *pattern, bool *row_matches);
bool analysis_label_matches(const Analysis *analysis, const Label *label);
/* Makes one row the only match. Give the result to analysis_stop_seeking. */
bool *analysis_seek(Analysis *analysis, const Label *label);
void analysis_stop_seeking(Analysis *analysis, bool *filter_matches);
/* The cost of the listed and matching rows together: inclusive cost counts each sample once. */
Costs analysis_matched_costs(const Analysis *analysis);
