/* Compiles a recording's units again, with and without one #include line. */
#pragma once

#include "model/base/progress.h"
#include "model/build/trial_plan.h"

/* permission.c. It fails unless this user made the recording at `path` on this machine, its
 * commands are compilers, and the files that they read are as they were. */
bool trial_is_allowed(const TrialPlan *plan, const char *path, Error *error);

/* trial.c. The plan must be allowed. It stops at the first unit that needs the line. `jobs` is the
 * most pairs of compiles to run at once, or 0 for one on each core. */
bool trial_run(const TrialPlan *plan, size_t jobs, Progress *progress, TrialResult *result,
               Error *error);
