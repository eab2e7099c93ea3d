/* From what the user named to one profile. */
#pragma once

#include "parsers/shared/format.h"

typedef struct {
    const Format *format; /* NULL to detect it */
    Progress *progress;   /* counts bytes; may be NULL */
    size_t jobs;          /* the most threads to use; 0 for one on each core */
    Resolving resolving;
    const char *program; /* the one that wrote a gmon.out, or NULL */
} LoadOptions;

/* Several inputs are merged, "-" is standard input, and a directory is a build. On failure, `error`
 * names the input, the cause and what to do. */
Profile *load_profile(const char *const *paths, size_t count, const LoadOptions *options,
                      Error *error);
/* What to call an input in messages. */
const char *load_input_name(const char *path);

/* Whether the operand is an executable, which goes with a gmon.out and is no profile itself. */
bool load_is_program(const char *path);
/* False for anything but a regular file, which alone can be looked at without being used up. */
bool load_file_starts_with(const char *path, const char *signature);
