/* How a row differs between the runs before and the runs after. */
#pragma once

#include "model/query/figure.h"

typedef struct {
    Figure figure; /* `value` is the change in amount, and `percent` that in share, in points */
    double weight; /* the change in amount, in percent of the whole before */
    bool noise_in_amount, noise_in_share;
} Delta;

typedef struct {
    Costs before; /* averaged over the runs, as the row's own costs are */
    Delta self, total, calls;
    enum { IN_BOTH, IS_NEW, IS_GONE } presence;
} Change;
