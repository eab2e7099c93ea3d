#include "src/keeping.h"
#include "src/record/record.h"
#include "src/record/stand_in.h"
#include "src/session.h"
#include "src/static_binary.h"
#include "src/trying.h"
#include "ui/content/tabs.h"
#include "ui/reports/gate.h"
#include "ui/reports/recap.h"
#include "ui/text/display.h"

#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

static void complain(const char *before, const char *message, const char *after) {
    display_message(stderr, before, text_of(message), after);
}

static int fail(int status, const char *message, const char *advice) {
    complain("", message, advice);
    return status;
}

static void print_warnings(const Study *study) {
    NoteList notes = study_notes(study);
    ARRAY_EACH (note, notes)
        if (note_is_warning(note))
            complain("warning: ", note->text, "");
    ARRAY_FREE(notes);
}

/* Incomplete input may be the reason that the report failed, so the message mentions both. */
static int fail_to_report(const Study *study, const char *title, Error *error) {
    error_add_context(error, title);
    Buffer message = {0};
    buffer_add_string(&message, error->message);
    NoteList notes = study_notes(study);
    ARRAY_EACH (note, notes)
        if (note->severity == SEVERITY_INCOMPLETE) {
            buffer_printf(&message, " (warning: %s)", note->text);
            break;
        }
    ARRAY_FREE(notes);
    int status = fail(EXIT_UNREADABLE, buffer_string(&message), "");
    buffer_free(&message);
    return status;
}

/* A reader that has seen enough, such as head, is no failure. */
static int finish_output(int status) {
    if ((fflush(stdout) == 0 && !ferror(stdout)) || errno == EPIPE)
        return status;
    return fail(EXIT_UNREADABLE, "cannot write the output: ", strerror(errno));
}

static const char *default_input(void) {
    struct stat status;
    if (fstat(STDIN_FILENO, &status) == 0 && !S_ISCHR(status.st_mode))
        return "-";
    if (access("perf.data", F_OK) == 0)
        return "perf.data";
    return access("gprof.out", F_OK) == 0 ? "gprof.out" : NULL;
}

static int judge(const Job *job) {
    Buffer reasons = {0};
    Verdict verdict = gate_judge(job->study, &job->settings, job->options->fail_above, &reasons);
    if (verdict != GATE_PASSED)
        fprintf(stderr, "proftui: %s", buffer_string(&reasons));
    buffer_free(&reasons);
    if (verdict == GATE_UNDECIDED)
        return EXIT_UNREADABLE;
    return verdict == GATE_TRIPPED ? EXIT_GREW : EXIT_SUCCESS;
}

static int print_report(const Job *job, const char *title) {
    const Options *options = job->options;
    signal(SIGPIPE, SIG_IGN);
    Error error = {0};
    /* An interactive job prints a report only if the terminal cannot draw, so it gets no colour. */
    bool can_colour = isatty(STDOUT_FILENO) && !job->interactive;
    Report report = {.title = title,
                     .study = job->study,
                     .settings = &job->settings,
                     .colour = options_want_colour(options, can_colour)};
    report.every_tab =
        options->fail_above < 0 && !options->line_to_try && tabs_all_wanted(&options->settings);
    const ReportForm *form = options->form ? options->form : report_form_named("text");
    if (form->keeps_input ? !keep_input(options, study_summary(job->study)->profile, &error)
                          : !report_print(report, form, stdout, &error))
        return fail_to_report(job->study, title, &error);
    int status = finish_output(EXIT_SUCCESS);
    if (!form->holds_notes)
        print_warnings(job->study);
    return status;
}

static int explore(const Options *options, bool unicode) {
#ifdef PROFTUI_STATIC
    search_every_terminfo_directory();
#endif
    Buffer title = {0};
    options_title(options, &title);
    Job job = {.options = options};
    SessionEnd end = SESSION_NOT_STARTED;
    if (!options->form && options->fail_above < 0 && isatty(STDOUT_FILENO))
        end = session_run(&job, buffer_string(&title), unicode && !options->ascii);
    else
        job_run(&job);
    int status = EXIT_SUCCESS;
    TrialResult trial;
    if (job.study && options->line_to_try && !try_from_command_line(&job, &trial))
        status = fail(job.status, job.error.message, "");
    else if (end == SESSION_NOT_STARTED)
        status = job.study ? print_report(&job, buffer_string(&title))
                           : fail(job.status, job.error.message, "");
    if (status == EXIT_SUCCESS && options->fail_above >= 0)
        status = judge(&job);
    job_free(&job);
    buffer_free(&title);
    return status;
}

static void print_recap(const Options *options, int64_t process_count) {
    const char *path = options->inputs.items[0];
    signal(SIGPIPE, SIG_IGN);
    if (process_count > RECAP_MOST_PROCESSES) {
        recap_print_unread(process_count, path, stderr);
        return;
    }
    Options brief = {.inputs = options->inputs,
                     .settings = settings_default(options->settings.views)};
    settings_choose_view(&brief.settings, "timeline");
    Job job = {.options = &brief};
    job_run(&job);
    if (job.study)
        recap_print(job.study, &job.settings, path, stderr);
    else
        complain("", job.error.message, "");
    job_free(&job);
}

static bool user_is_watching(void) {
    return isatty(STDOUT_FILENO) && tcgetpgrp(STDIN_FILENO) == getpgrp();
}

/* If the command fails, its exit status takes precedence over any other. */
static int record(Options *options, bool unicode) {
    RecordResult result =
        record_command(options->command, options->recording_path, options->processes_only);
    if (error_is_set(&result.error))
        complain("", result.error.message, "");
    int status = options->fail_above < 0 ? EXIT_SUCCESS : EXIT_UNREADABLE;
    if (result.path.length) {
        const char *path = arena_copy(&options->strings, buffer_text(&result.path));
        ARRAY_PUSH(options->inputs, path);
        options->sources.input = path;
        options->sources.recorded = source_changed_at(path);
        bool prints = options->form || options->fail_above >= 0;
        if (prints) {
            status = explore(options, unicode);
        } else {
            if (!options->no_open && !result.was_interrupted && user_is_watching())
                explore(options, unicode);
            print_recap(options, result.process_count);
        }
    }
    buffer_free(&result.path);
    if (result.died_of_ctrl_c && fflush(stdout) == 0)
        stand_in_die_of_ctrl_c();
    return result.status ? result.status : status;
}

static int run(Options *options, bool unicode) {
    if (options->purpose == PURPOSE_HELP)
        print_help(stdout);
    else if (options->purpose == PURPOSE_VERSION)
        puts("proftui " PROFTUI_VERSION);
    else if (options->purpose == PURPOSE_LIST_FORMATS)
        print_formats(stdout);
    if (options->purpose != PURPOSE_EXPLORE)
        return finish_output(EXIT_SUCCESS);
    if (options->form && options->form->is_binary && isatty(STDOUT_FILENO))
        return fail(EXIT_USAGE, "that output is binary", "; send it to a file with >");
    if (options->command)
        return record(options, unicode);
    if (!options->inputs.count) {
        const char *input = default_input();
        if (!input && options->bases.count)
            return fail(EXIT_USAGE, "--base names the run before", "; name the run after too");
        if (!input) {
            print_help(stderr);
            return EXIT_USAGE;
        }
        ARRAY_PUSH(options->inputs, input);
    }
    if (options->earlier && strcmp(options->inputs.items[0], "-") == 0)
        return fail(EXIT_USAGE, "--earlier reads the log twice", "; name its file or directory");
    options->sources.recorded = source_changed_at(options->inputs.items[0]);
    return explore(options, unicode);
}

int main(int count, char **arguments) {
    bool unicode = display_init();
    Options options;
    Error error = {0};
    int status = options_parse(&options, count, arguments, getenv("PROFTUI_OPTS"), &error)
                     ? run(&options, unicode)
                     : fail(EXIT_USAGE, error.message, "; see 'proftui --help'");
    options_free(&options);
    return status;
}
