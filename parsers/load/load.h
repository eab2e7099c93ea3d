/* From what the user named to one profile. */
#pragma once

#include "parsers/formats/table.h"

typedef struct {
    const Format *format; /* NULL to detect it */
    Progress *progress;   /* counts bytes; may be NULL */
    size_t jobs;          /* the most threads to use; 0 for one on each core */
    ParseOptions parse;
} LoadOptions;

/* Several inputs are merged, "-" is standard input, and a directory is a build. On failure, `error`
 * names the input, the cause and what to do. */
Profile *load_profile(const char *const *paths, size_t count, const LoadOptions *options,
                      Error *error);
/* What to call an input in messages. */
const char *load_input_name(const char *path);

/* Whether the operand is an executable, which accompanies a profile rather than being one. */
bool load_is_program(const char *path);
