/* Trials, as the command line and the screen ask for them. */
#pragma once

#include "src/job.h"

/* Prints the commands and its progress on standard error. On success the job's settings show the
 * result, which must outlive them; on failure the job has its error and its status. */
bool try_from_command_line(Job *job, TrialResult *result);
/* The app has shown the commands, and is shown the result. */
void try_from_screen(const Job *job, const char *line, Progress *progress, App *app);
