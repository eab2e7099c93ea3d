/* Which source file a compiler's process worked on, as far as the recording shows. */
#pragma once

#include "model/profile/profile.h"

/* The source that the recorded command compiles. Each of `words` ends in NUL. Empty unless the
 * command is a compiler with exactly one source. */
Text source_in_command(Text words);
/* Whether a process of this name compiles the source of the command that started it. */
bool works_on_source(Text name);
/* `source` is that of the recorded command, or 0. */
void give_source_to_compilers(Profile *profile, StringId source);
