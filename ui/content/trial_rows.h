/* What came of a trial, in words and as a tree of one row. */
#pragma once

#include "model/study/study.h"

/* These append prose, marked as prose.h says. */
void trial_write_outcome(const TrialResult *result, Buffer *out);
void trial_write_detail(const TrialResult *result, Buffer *out);
/* What is about to be run. */
void trial_write_purpose(const TrialPlan *plan, Buffer *out);

/* The result must outlive the tree. */
Tree *trial_rows_create(const TrialResult *result);
