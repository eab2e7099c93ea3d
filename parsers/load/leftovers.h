/* Finds the files in a build directory that are left from earlier builds, and the parts that the
 * latest build lacks. */
#pragma once

#include "model/profile/builder.h"

typedef struct Leftovers Leftovers;

/* The directory's path must outlive the result. */
Leftovers *leftovers_create(const char *directory);
/* False if the unit is certainly not part of the build. `unit` is the file's path under the
 * directory, without its extension. `made_code` is false for a compile that failed. */
bool leftovers_admit(Leftovers *leftovers, const char *path, Text unit, bool made_code);
/* Whether a compiler wrote the file, judging by its name and the files beside it. */
bool leftovers_is_of_compile(Leftovers *leftovers, Text unit);
/* Adds notes on what was left out and warnings on what is in doubt, and frees `leftovers`. */
void leftovers_finish(Leftovers *leftovers, Builder *builder);
