/* A profile with addresses has several times the stacks that any question needs. These are copies
 * with only the detail that is asked for. They keep the ids of functions, tasks and metrics. */
#pragma once

#include "model/base/error.h"
#include "model/base/progress.h"
#include "model/profile/profile.h"

/* Whether some of its addresses may have source lines. */
bool profile_can_locate(const Profile *profile);

/* Each address becomes its function's entry. */
Profile *project_onto_functions(const Profile *profile);
/* Each address becomes its source line, where it has one. NULL if it is cancelled. */
Profile *project_onto_lines(const Profile *profile, Progress *progress, Error *error);
