/* The runs at one level of detail, and the current question's analyses of them. */
#pragma once

#include "model/costs/analysis.h"

typedef struct {
    Runs runs;
    Analysis **analyses; /* by run; NULL until the current question is asked here */
} Level;

/* On failure nothing changes. `filter` may be NULL, and must outlive the analyses. */
bool level_analyse(Level *level, const Query *query, Pattern *filter, Progress *progress,
                   Error *error);
/* Changes the filter alone, which leaves trees valid. On failure nothing changes. */
bool level_filter(Level *level, Pattern *filter, Error *error);
void level_forget_analyses(Level *level);

static inline size_t level_run_count(const Level *level) {
    return level->runs.profiles.count;
}

/* The analysis that the header describes. */
static inline Analysis *level_newest(const Level *level) {
    return level->analyses[level_run_count(level) - 1];
}
