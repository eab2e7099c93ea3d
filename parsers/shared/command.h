/* Runs a profiler's own tool, without a shell, and reads what it prints. */
#pragma once

#include "parsers/shared/input.h"

#include <sys/types.h>

typedef struct {
    pid_t process;
    int complaints;  /* a file that takes its standard error */
    int reading_end; /* of its standard output; `output` owns it */
    Input *output;
} Command;

/* `arguments` ends in NULL. Returns 0, or the errno of the failure to run it. */
int command_start(Command *command, const char *const *arguments, Progress *progress, Error *error);
/* Ends the command if it is still running. False if it failed by itself; `complaint` then gets the
 * end of its standard error. */
bool command_finish(Command *command, Buffer *complaint);
