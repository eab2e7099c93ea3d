/* Reads the inputs and applies the first query: the work before there is anything to show. */
#pragma once

#include "src/options.h"
#include "ui/app/app.h"

#include <pthread.h>

typedef struct {
    const Options *options;
    bool interactive;
    Settings settings; /* the options', once they are settled for this profile */
    SourcePaths sources;
    Buffer program, operands;
    Progress progress;
    Study *study; /* NULL on failure */
    Error error;
    int status; /* the exit status on failure */

    pthread_t thread;
    bool threaded;
    atomic_bool finished;
} Job;

/* Does the work on this thread. */
void job_run(Job *job);
/* Does it on another one, which calls wake_main_loop() when `finished` is set. */
void job_start(Job *job);
void job_wait(Job *job);

void job_free(Job *job);

/* For a job that succeeded. `progress` watches the app's slow queries. */
App *job_create_app(Job *job, const char *title, Progress *progress);
