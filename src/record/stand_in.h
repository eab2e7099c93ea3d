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
/* Kills this process with SIGINT, because a shell stops a script or loop only if the interrupted
 * command dies of the signal. Does nothing if the parent is in another session. */
void stand_in_die_of_ctrl_c(void);
