/* The profiles under study, and their groupings, which are made once and kept. */
#pragma once

#include "model/query/grouping.h"

typedef struct {
    ARRAY(Profile *) profiles;
    size_t base_count; /* in a comparison, the first ones are the runs before */
    ARRAY(struct KnownGrouping) groupings;
} Runs;

/* Frees the profiles too. */
void runs_free(Runs *runs);

/* Fails only for GROUP_CAPTURE, when the pattern is bad or missing. */
Grouping *runs_grouping(Runs *runs, size_t run, Group group, const char *capture, Error *error);
