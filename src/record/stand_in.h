/* The shell knows only proftui, which therefore stands in for the command in job control. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int status;  /* as wait() gives it */
    int64_t cpu; /* in nanoseconds, with all that it waited for */
    bool was_interrupted;
    bool died_of_ctrl_c;
} Ending;

/* Waits for the child to end. It is called, and returns, with signals blocked. `inherited` is the
 * mask that the process began with. */
Ending stand_in_for(pid_t command, const sigset_t *inherited);
/* A shell stops a script or a loop only if the command that was interrupted dies of the signal.
 * This does so, unless the parent is not of this terminal's session. */
void stand_in_die_of_ctrl_c(void);
