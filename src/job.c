#include "src/job.h"

#include "src/signals.h"

/* In a comparison each input is a run of its own; otherwise they are merged into one. */
static Study *load_study(const Options *options, const LoadOptions *load, Error *error) {
    size_t bases = options->bases.count;
    size_t count = bases ? bases + options->inputs.count : 1;
    Profile **profiles = NEW(Profile *, count);
    for (size_t run = 0; run < count && !error_is_set(error); run++) {
        const char **paths =
            run < bases ? &options->bases.items[run] : &options->inputs.items[run - bases];
        profiles[run] = load_profile(paths, bases ? 1 : options->inputs.count, load, error);
    }
    Study *study = error_is_set(error) ? NULL : study_create(profiles, bases, count);
    for (size_t run = 0; !study && run < count; run++)
        profile_free(profiles[run]);
    free(profiles);
    return study;
}

void job_run(Job *job) {
    const Options *options = job->options;
    LoadOptions load = options->load;
    load.progress = &job->progress;
    job->settings = options->settings;
    if (!job->interactive && job->settings.view == VIEW_AUTOMATIC)
        job->settings.view = VIEW_FLAT;
    load.resolving.source_lines = settings_need_lines(&job->settings);
    Study *study = load_study(options, &load, &job->error);
    const Query *query = &job->settings.query;
    if (!study || (!query->by_share && study_units_differ(study, query->metric, &job->error)))
        job->status = EXIT_UNREADABLE;
    else if (!settings_apply(&job->settings, study, &job->error))
        job->status = EXIT_USAGE;
    if (job->status == EXIT_SUCCESS)
        job->study = study;
    else
        study_free(study);
    job->finished = true;
}

App *job_create_app(Job *job, const char *title, Progress *progress) {
    Buffer program = {0};
    Buffer operands = {0};
    options_program(&program);
    options_operands(job->options, &operands);
    App *app = app_create(job->study, &job->settings,
                          (AppOptions){.title = title,
                                       .vi_keys = job->options->vi_keys,
                                       .program = buffer_string(&program),
                                       .operands = buffer_string(&operands),
                                       .progress = progress});
    buffer_free(&program);
    buffer_free(&operands);
    return app;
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
