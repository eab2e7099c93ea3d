#include "src/job.h"

#include "src/signals.h"

void job_run(Job *job) {
    const Options *options = job->options;
    LoadOptions load = options->load;
    load.progress = &job->progress;
    job->status = EXIT_UNREADABLE;
    Profile *profile =
        load_profile(options->inputs.items, options->inputs.count, &load, &job->error);
    if (profile) {
        job->study = study_create(profile);
        job->status = EXIT_USAGE;
        job->settings = options->settings;
        if (!job->interactive && job->settings.view == VIEW_AUTOMATIC)
            job->settings.view = VIEW_FLAT;
        if (!settings_apply(&job->settings, job->study, &job->error)) {
            study_free(job->study);
            job->study = NULL;
        }
    }
    job->finished = true;
}

static void *run_and_wake(void *job) {
    job_run(job);
    wake_main_loop();
    return NULL;
}

void job_start(Job *job) {
    if (pthread_create(&job->thread, NULL, run_and_wake, job) != 0)
        memory_exhausted();
    job->threaded = true;
}

void job_wait(Job *job) {
    if (job->threaded)
        pthread_join(job->thread, NULL);
    job->threaded = false;
}
