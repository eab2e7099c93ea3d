/* Runs a command as its parent, as time(1) does, while another process records it. */
#pragma once

#include "model/base/error.h"

enum { EXIT_CANNOT_RUN = 127 };

typedef struct {
    int status;           /* to exit with: the command's, if it was run */
    bool was_interrupted; /* by Ctrl-C or Ctrl-\ */
    bool died_of_ctrl_c;
    int64_t process_count;
    Buffer path; /* of the recording; empty unless there is one to open */
    Error error; /* what went wrong, if anything did */
} RecordResult;

/* `command` ends in NULL. `path` may be NULL, for the next free name. Free the result's path. */
RecordResult record_command(char *const *command, const char *path, bool processes_only);
