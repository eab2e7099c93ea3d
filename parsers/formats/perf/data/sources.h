/* Which source file a compiler's process worked on, as far as a recording lets slip. */
#pragma once

#include "model/profile/profile.h"

/* Of the recorded command, whose words each end in NUL: the source that it compiles. Empty unless
 * it is a compiler's, and names just one. */
Text source_in_command(Text words);
/* Whether a process of this name compiles the source of the command that started it. */
bool works_on_source(Text name);
/* `source` is that of the recorded command, or 0. */
void give_source_to_compilers(Profile *profile, StringId source);
