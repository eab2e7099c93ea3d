/* The profiles under study, and their groupings, which are made once and kept. */
#pragma once

#include "model/query/grouping.h"

/* Gives the rows of several runs equal keys where they are the same thing. Each array is by run;
 * `functions` are the groupings by function, already matched, which lines are matched through.
 * Neighbouring runs may have one grouping between them. */
typedef void MatchRows(Grouping *const *groupings, Profile *const *profiles,
                       Grouping *const *functions, size_t run_count);

typedef struct Runs {
    ARRAY(Profile *) profiles;
    size_t base_count; /* in a comparison, the first ones are the runs before */
    MatchRows *match;  /* needed for more than one run */
    struct Runs
        *coarser; /* the same runs in less detail, whose functions' keys these take; or NULL */
    ARRAY(struct KnownGrouping) groupings;
} Runs;

/* The profiles stay the caller's. */
void runs_free(Runs *runs);

/* Fails only for GROUP_CAPTURE, when the pattern is bad or missing. */
Grouping *runs_grouping(Runs *runs, size_t run, Group group, const char *capture, Error *error);
