/* Follows a tree of processes with ptrace, stopping each only to fork, exec and exit. */
#pragma once

#include "src/record/journal.h"

typedef struct Tracees Tracees;

/* Returns 0, or the errno of why the process cannot be traced. */
int tracees_seize(pid_t root);
/* Lets a seized process run until its first exec, where it waits. False if it ends instead. */
bool tracees_await_exec(pid_t root);

/* Takes over from there. `relay` is the process that passes signals on to the root. */
Tracees *tracees_create(Journal *journal, pid_t root, pid_t relay);
/* Deals with the next process that has stopped or ended. False if there is none just now. */
bool tracees_attend(Tracees *tracees);
/* Notices the end of processes that were let go. Returns whether any is still running. */
bool tracees_watch_untraced(Tracees *tracees);
/* Call it at intervals, to poll what no event reports: CPU times, untraced processes and held
 * debuggers. */
void tracees_look_round(Tracees *tracees);
bool tracees_remain(const Tracees *tracees);
/* Records the processes that are left. They are let go when this process exits. */
void tracees_free(Tracees *tracees);
