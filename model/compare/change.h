/* Measures how a row differs between runs, and whether that is more than noise. */
#pragma once

#include "model/trees/change.h"

/* One run's part in a row. */
typedef struct {
    const Metric *metric;
    Costs costs; /* zero or unknown, where the run lacks the row */
    bool has_row;
} Reading;

/* The first `base_count` readings are before. Returns the costs after. */
Costs change_measure(const Reading *readings, size_t base_count, size_t count, Change *change);
