#include "src/trying.h"

#include "src/trial/trial.h"
#include "ui/content/process_words.h"
#include "ui/content/prose.h"
#include "ui/content/trial_rows.h"
#include "ui/text/display.h"
#include "ui/views/view_table.h"

#include <inttypes.h>
#include <unistd.h>

static bool is_allowed(const Job *job, const TrialPlan *plan, Error *error) {
    const PathList *inputs = &job->options->inputs;
    if (inputs->count > 1)
        return error_set(error, "a trial is of one recording; open that by itself");
    return trial_is_allowed(plan, inputs->items[0], error);
}

static void print_plan(const TrialPlan *plan) {
    Buffer marked = {0};
    Buffer line = {0};
    trial_write_purpose(plan, &marked);
    prose_unmark(marked.bytes, &line);
    display_message(stderr, "", buffer_text(&line), "");
    ARRAY_EACH (unit, plan->units) {
        buffer_clear(&line);
        describe_command_in_place(trial_process(plan, unit), &line);
        display_message(stderr, "  ", buffer_text(&line), "");
    }
    buffer_free(&marked);
    buffer_free(&line);
}

static void print_progress(void *watcher) {
    const Progress *progress = watcher;
    fprintf(stderr, "\r%" PRIu64 " of %" PRIu64 " units; Ctrl-C cancels", progress->done,
            progress->expected);
}

bool try_from_command_line(Job *job, TrialResult *result) {
    TrialPlan plan;
    bool is_planned = study_plan_trial(job->study, job->options->line_to_try, &plan, &job->error);
    job->status = is_planned || !study_newest_profile(job->study)->processes.count ? EXIT_UNREADABLE
                                                                                   : EXIT_USAGE;
    if (is_planned && is_allowed(job, &plan, &job->error)) {
        Progress progress = {.on_step = isatty(STDERR_FILENO) ? print_progress : NULL,
                             .watcher = &progress};
        print_plan(&plan);
        trial_run(&plan, job->options->load.jobs, &progress, result, &job->error);
        fputs(progress.on_step ? "\n" : "", stderr);
    }
    trial_plan_free(&plan);
    job->settings = settings_default(job->settings.views);
    job->settings.view = &TRIAL_VIEW;
    job->settings.trial = result;
    return !error_is_set(&job->error) && settings_apply(&job->settings, job->study, &job->error);
}

void try_from_screen(const Job *job, const char *line, Progress *progress, App *app) {
    TrialPlan plan;
    TrialResult result = {0};
    Error error = {0};
    if (study_plan_trial(job->study, line, &plan, &error) && is_allowed(job, &plan, &error))
        trial_run(&plan, job->options->load.jobs, progress, &result, &error);
    trial_plan_free(&plan);
    if (progress_cancelled(progress))
        app_say(app, "The trial was cancelled.");
    else
        app_show_trial(app, &result, &error);
}
