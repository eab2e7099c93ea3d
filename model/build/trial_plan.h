/* The plan and the result of compiling a recorded build without one #include line. */
#pragma once

#include "model/base/error.h"
#include "model/query/grouping.h"

typedef struct {
    const CompiledUnit *unit;
    FileId file;       /* that has the line, as this unit read it */
    int64_t predicted; /* its saving, in nanoseconds */
} TrialUnit;

typedef struct {
    const Profile *profile;
    const Label *line;
    ARRAY(TrialUnit) units; /* that have the line, the largest saving first */
    size_t unseen_units;    /* whose includes are not known, so they may have it too */
} TrialPlan;

/* `spelled` is FILE:LINE, where FILE is any unambiguous end of a path. `lines` is the profile's
 * grouping by include. */
bool trial_plan_make(const Profile *profile, const Grouping *lines, const char *spelled,
                     TrialPlan *plan, Error *error);
void trial_plan_free(TrialPlan *plan);

static inline ProcessRef trial_process(const TrialPlan *plan, const TrialUnit *unit) {
    return (ProcessRef){plan->profile, unit->unit->task};
}

/* Times are CPU seconds, of the units that were compiled. */
typedef struct {
    const Label *line;
    size_t units, unseen_units;
    bool compiles;
    double before, after, predicted;
    Error first_error; /* the compiler's, unless it compiles */
    Error new_warning; /* the first that it gave only without the line */
} TrialResult;
