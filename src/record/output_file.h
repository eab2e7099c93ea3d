/* The file that a recording goes to. */
#pragma once

#include "model/base/error.h"

typedef struct {
    Buffer path;
    int descriptor;
    bool is_new, is_regular;
} OutputFile;

/* With a NULL path, it is the next free proftui.N.rec. A file that exists is left as it is, and is
 * refused unless it is empty or an earlier recording. Close it even on failure. */
bool output_file_open(OutputFile *file, const char *path, Error *error);
/* Removes a new file if nothing was recorded. If the build removed it, writes it again. */
void output_file_close(OutputFile *file, bool is_wanted);
