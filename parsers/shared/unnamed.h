/* Cost in code that the profiler could not name. */
#pragma once

#include "model/profile/builder.h"

/* From this percentage of the cost, code without names hides too much to go unmentioned. */
enum { UNNAMED_PERCENT_TO_WARN = 20 };

/* By the string id of a module: the percentage of the default metric that is its unnamed code.
 * Free it. */
double *unnamed_percents(const Profile *profile);
/* Warns if much of the default metric's self cost is in such code. */
void unnamed_review(Builder *builder);
/* The same, for a format that has one remedy whatever the module. */
void unnamed_review_advising(Builder *builder, const char *advice);
