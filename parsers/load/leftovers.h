/* The files in a build directory that are not of the latest build, and the parts that it lacks. */
#pragma once

#include "model/profile/builder.h"

typedef struct Leftovers Leftovers;

/* The directory's path must outlive the result. */
Leftovers *leftovers_create(const char *directory);
/* False if the unit is certainly no part of the build. `unit` is the file's path under the
 * directory, less its ending. A compile that fails has not `made_code`. */
bool leftovers_admit(Leftovers *leftovers, const char *path, Text unit, bool made_code);
/* Whether a compiler wrote the file, judging by its name and the files beside it. */
bool leftovers_is_of_compile(Leftovers *leftovers, Text unit);
/* Notes what was left out, warns of what is in doubt, and frees the rest. */
void leftovers_finish(Leftovers *leftovers, Builder *builder);
