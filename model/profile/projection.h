/* A profile with addresses has several times the stacks that most questions need. These are copies
 * with the detail that is asked for. They keep the ids of functions, tasks and metrics. */
#pragma once

#include "model/profile/profile.h"

/* Whether some of its addresses may have source lines that it does not give itself. */
bool profile_can_locate(const Profile *profile);
/* Whether its inlined code could have frames of its own. */
bool profile_can_inline(const Profile *profile);
/* Sets `is_inlined` on the sampled addresses of the heavier functions. This is much faster than
 * locating every address. */
void profile_survey_inlining(Profile *profile, Progress *progress);

/* Drops the addresses. All the inlined code in a function shares one frame. */
Profile *project_onto_functions(const Profile *profile);
/* Each address stays a frame, and gains its source line and its scopes. Each function gains its
 * own file and line, and those that were inlined are added. NULL if it is cancelled. */
Profile *project_onto_lines(const Profile *profile, bool with_marks, Progress *progress,
                            Error *error);
/* Turns each scope of a located profile into a stack frame. NULL if that exceeds a limit. */
Profile *project_onto_scopes(const Profile *located, Error *error);
