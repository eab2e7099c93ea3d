/* The interactive program: the event loop between a terminal and the app. */
#pragma once

#include "src/job.h"

typedef enum {
    SESSION_ENDED,
    SESSION_NOT_STARTED, /* the job failed, or the terminal cannot draw; the job has finished */
} SessionEnd;

/* Runs the job while it shows progress, then the app. The terminal is restored on return. */
SessionEnd session_run(Job *job, const char *title, bool unicode);
