/* Warnings about a recording as a whole, in whichever form perf gave it. */
#pragma once

#include "model/profile/builder.h"

/* Call it once the samples that were kept are counted. */
void perf_warn_of_losses(Builder *builder, double lost);

typedef struct {
    bool has_explained_names; /* the reader has said why some code has none */
    bool has_unwound;         /* the reader unwound the stacks from copied stack memory */
} PerfReading;

/* Joins the kinds of core, and warns of broken stacks, impossible periods and unnamed code. */
void perf_review_samples(Builder *builder, PerfReading reading);
