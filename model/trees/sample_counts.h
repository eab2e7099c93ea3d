/* A tree whose rows also say how many samples were taken in them. */
#pragma once

#include "model/costs/analysis.h"
#include "model/trees/tree.h"

/* Those behind the self cost, and behind the total. */
#define FIGURE_SAMPLES "samples"
#define FIGURE_TOTAL_SAMPLES "total_samples"

/* The same question with samples in place of cost; NULL if the profile does not count them. */
Analysis *sample_counts_analyse(const Analysis *analysis);
/* Takes over all three. `counts` is the same tree of `counter`; both may be NULL. */
Tree *sample_counts_join(Tree *costs, Tree *counts, Analysis *counter);
