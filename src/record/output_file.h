/* The file that a recording goes to. */
#pragma once

#include "model/base/error.h"

typedef struct {
    Buffer path; /* where it is now */
    int descriptor;
    bool is_named; /* by the user */
    bool is_new, is_regular;
} OutputFile;

/* A file that exists is left as it is, and is refused unless it is empty or an earlier recording.
 * With a NULL path it is a temporary file: a new one in the build's own directory would make a
 * checkout look changed, and some builds look. Close it even on failure. */
bool output_file_open(OutputFile *file, const char *path, Error *error);
/* Once it is written, moves a temporary file to the next free proftui.N.rec, and brings back a
 * named one that the build removed. If that fails, it is left among the temporary files. */
void output_file_deliver(OutputFile *file);
/* Removes a new file unless it `is_wanted`. The path stays, for the caller to free. */
void output_file_close(OutputFile *file, bool is_wanted);
