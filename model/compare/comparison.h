/* One tree from the same tree of several runs, joined by key. So every view can compare. */
#pragma once

#include "model/compare/change.h"
#include "model/costs/analysis.h"
#include "model/trees/tree.h"

/* Takes over the trees, of which the first `base_count` are before. With `by_share`, a change
 * counts by its share of each side's total.
 * `is_flat` says that they list just the rows of their analyses. */
Tree *comparison_create(Tree *const *trees, Analysis *const *analyses, size_t base_count,
                        size_t count, bool by_share, bool is_flat);

/* Whether a row that the run lacks may still have had cost in it. */
bool run_may_omit_rows(const Analysis *analysis);
