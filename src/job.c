#include "src/job.h"

#include "model/profile/projection.h"
#include "src/signals.h"
#include "ui/content/view.h"

typedef ARRAY(Profile *) Profiles;

/* In a comparison each input is a run of its own; otherwise they are merged into one. */
static void load_side(const PathList *operands, bool as_runs, LoadOptions load, Profiles *profiles,
                      Error *error) {
    PathList paths = {0};
    ARRAY_EACH (path, *operands) {
        if (!load.parse.program && operands->count > 1 && load_is_program(*path))
            load.parse.program = *path;
        else
            ARRAY_PUSH(paths, *path);
    }
    size_t each = as_runs ? 1 : paths.count;
    for (size_t i = 0; i < paths.count && !error_is_set(error); i += each)
        ARRAY_PUSH(*profiles, load_profile(&paths.items[i], each, &load, error));
    ARRAY_FREE(paths);
}

static Study *load_study(const Options *options, LoadOptions load, Error *error) {
    Profiles profiles = {0};
    if (options->earlier)
        load.format = format_named("ninja");
    load.parse.compares_builds = options_compare(options);
    load.parse.builds_ago = options->earlier;
    load_side(options->earlier ? &options->inputs : &options->bases, true, load, &profiles, error);
    size_t base_count = profiles.count;
    load.parse.builds_ago = 0;
    load_side(&options->inputs, base_count > 0, load, &profiles, error);
    bool is_for_people = !options->form || options->form->for_people;
    if (!error_is_set(error) && profiles.count == 1 && is_for_people)
        profile_survey_inlining(profiles.items[0], load.progress);
    Study *study =
        error_is_set(error) ? NULL : study_create(profiles.items, base_count, profiles.count);
    for (size_t run = 0; !study && run < profiles.count; run++)
        profile_free(profiles.items[run]);
    ARRAY_FREE(profiles);
    return study;
}

static void complete_settings(Job *job, Study *study) {
    const IncludeGraph *graph = &study_newest_profile(study)->includes;
    study_watch(study, &job->progress);
    job->sources = job->options->sources;
    job->sources.base = graph->base ? include_graph_text(graph, graph->base).start : NULL;
    options_program(&job->program);
    options_operands(job->options, &job->operands);
    job->settings.sources = &job->sources;
    job->settings.program = buffer_string(&job->program);
    job->settings.operands = buffer_string(&job->operands);
}

void job_run(Job *job) {
    const Options *options = job->options;
    LoadOptions load = options->load;
    load.progress = &job->progress;
    job->settings = options->settings;
    if (!job->interactive && !job->settings.view)
        job->settings.view = job->settings.views->home;
    load.parse.keep_times |= job->interactive;
    load.parse.keep_instructions |= job->interactive && !options_compare(options);
    Study *study = load_study(options, load, &job->error);
    if (study)
        complete_settings(job, study);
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

void job_free(Job *job) {
    study_free(job->study);
    buffer_free(&job->program);
    buffer_free(&job->operands);
}

App *job_create_app(Job *job, const char *title, Progress *progress) {
    return app_create(
        job->study, &job->settings,
        (AppOptions){.title = title, .vi_keys = job->options->vi_keys, .progress = progress});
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
