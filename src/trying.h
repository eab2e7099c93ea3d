/* Runs a trial, which measures a compile without one #include line, from the command line or the
 * UI. */
#pragma once

#include "src/job.h"

/* Prints the commands and its progress on standard error. On success the job's settings show the
 * result, which must outlive them; on failure the job has its error and its status. */
bool try_from_command_line(Job *job, TrialResult *result);
/* The app has already shown the commands. This passes it the result. */
void try_from_screen(const Job *job, const char *line, Progress *progress, App *app);
