/* Whether the two sides of a comparison built the same things. */
#pragma once

#include "model/costs/analysis.h"

enum { MOST_NAMED_UNITS = 3 };

/* The units of one side that some run of the other lacks, and may have been meant to build. */
typedef struct {
    size_t count;
    size_t whole;                        /* how many units that side has */
    size_t replacements;                 /* units that only the other side has */
    const char *names[MOST_NAMED_UNITS]; /* the heaviest */
    double percent;                      /* of that side's cost */
} Shortfall;

/* What `run` lacks of `model`, whatever the query selects. With `last_build`, only the steps of
 * each one's last build count. */
Shortfall build_shortfall(const Analysis *model, const Analysis *run, bool last_build);
