/* Warnings about a recording as a whole, in whichever form perf gave it. */
#pragma once

#include "model/profile/builder.h"

/* Call it once the samples that were kept are counted. */
void perf_warn_of_losses(Builder *builder, double lost);

/* Joins the kinds of core, and warns of broken stacks and impossible periods. It warns of code
 * without names too, unless the reader has given the cause. */
void perf_review_samples(Builder *builder, bool has_explained_names);
