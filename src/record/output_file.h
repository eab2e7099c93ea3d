/* The file that a recording goes to. */
#pragma once

#include "model/base/error.h"

typedef struct {
    Buffer path; /* where it is now */
    int descriptor;
    bool is_named; /* by the user */
    bool is_new, is_regular;
} OutputFile;

/* Does not change an existing file, and refuses it unless it is empty or an earlier recording. A
 * NULL path gives a temporary file, because some builds check whether the checkout has changed, and
 * a new file there would change it. Close it even on failure. */
bool output_file_open(OutputFile *file, const char *path, Error *error);
/* Call it after writing. Moves a temporary file to the next free proftui.N.rec, or restores a named
 * file that the build removed. On failure, the recording stays in the temporary directory. */
void output_file_deliver(OutputFile *file);
/* Removes a new file unless it `is_wanted`. The path stays, for the caller to free. */
void output_file_close(OutputFile *file, bool is_wanted);
