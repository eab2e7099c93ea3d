/* Warnings about a recorded build: that it failed, and what could not be traced. */
#include "parsers/formats/recording/process_log.h"

#include <signal.h>

enum { MOST_NAMED = 3, LONGEST_NAME = 100 };

typedef bool Trait(const LoggedProcess *process);

/* Replaces `out` with "a, b, c and 2 more". False if no process has the trait. */
static bool list_programs(const ProcessLog *log, Trait *has_trait, Buffer *out) {
    const Profile *profile = builder_profile(log->parse->builder);
    bool *is_listed = NEW(bool, profile->strings.texts.count);
    size_t count = 0;
    buffer_clear(out);
    ARRAY_EACH (process, log->processes) {
        StringId name = process->script ? process->script : process->program;
        if (!has_trait(process) || is_listed[name])
            continue;
        is_listed[name] = true;
        if (count++ < MOST_NAMED)
            buffer_printf(out, "%s%.40s", count > 1 ? ", " : "", profile_string(profile, name));
    }
    if (count > MOST_NAMED)
        buffer_printf(out, " and %zu more", count - MOST_NAMED);
    free(is_listed);
    return count > 0;
}

static bool is_untraced(const LoggedProcess *process) {
    return process->facts.flags & FUNCTION_UNTRACED;
}

static bool hands_work_on(const LoggedProcess *process) {
    return process->hands_work_on;
}

static bool was_left_running(const LoggedProcess *process) {
    return process->was_left_running && process->parent != NO_ID;
}

static bool lost_privilege(const LoggedProcess *process) {
    return process->lost_privilege;
}

static bool was_interrupted(const ProcessLog *log) {
    int32_t status = log->processes.items[0].facts.status;
    return (log->was_interrupted && status != 0) || status == -SIGINT || status == 128 + SIGINT ||
           status == -SIGTERM || status == -SIGHUP;
}

/* A driver's job cannot be run by itself, so its failure is blamed on the driver. */
static bool is_culprit(const ProcessLog *log, const LoggedProcess *process) {
    bool is_job =
        process->parent != NO_ID && log->processes.items[process->parent].kind == WORK_DRIVER;
    return process->facts.flags & FUNCTION_FAILED && process->placement != PLACE_PART && !is_job &&
           (!process->has_failed_child || process->is_whole || process->kind == WORK_DRIVER);
}

static void warn_of_failure(const ProcessLog *log, Buffer *where) {
    Builder *builder = log->parse->builder;
    const LoggedProcess *first = NULL;
    size_t count = 0;
    ARRAY_EACH (process, log->processes) {
        if (!is_culprit(log, process))
            continue;
        first = !first || process->end < first->end ? process : first;
        count++;
    }
    if (!first)
        return;
    Profile *profile = builder_profile(builder);
    profile->culprit = profile->samples.items[first - log->processes.items].task;
    process_log_name(log, first, where);
    buffer_truncate(where, MIN(where->length, (size_t)LONGEST_NAME));
    int32_t status = first->facts.status;
    buffer_printf(where, " (%s %d)", status < 0 ? "signal" : "exit", abs(status));
    if (count > 1)
        buffer_printf(where, " and %zu more", count - 1);
    if (process_has_failed(&log->processes.items[0].facts))
        builder_warn_incomplete(builder, "The build failed at %s. Mend it and record again.",
                                where->bytes);
    else
        builder_warn(builder,
                     "The command went on after a failure at %s. If that was not meant, "
                     "mend it and record again.",
                     where->bytes);
}

void process_log_review(const ProcessLog *log) {
    Builder *builder = log->parse->builder;
    Buffer names = {0};
    if (was_interrupted(log))
        builder_warn_incomplete(builder,
                                "The build was interrupted; this is what it did until then.");
    else
        warn_of_failure(log, &names);
    if (list_programs(log, hands_work_on, &names))
        builder_warn_incomplete(builder,
                                "Work that %s left to a daemon, a container or another machine is "
                                "not here. Build without it, or record in there.",
                                names.bytes);
    if (list_programs(log, lost_privilege, &names))
        builder_warn(builder,
                     "%s ran without its privilege, as any setuid program does when it is traced. "
                     "Run that step outside proftui record.",
                     names.bytes);
    if (list_programs(log, is_untraced, &names))
        builder_warn(builder,
                     "%s ran untraced, as debuggers and sanitizers must. What they started has no "
                     "rows, and its CPU time is in (not traced).",
                     names.bytes);
    if (log->has_ended && list_programs(log, was_left_running, &names))
        builder_warn(builder,
                     "%s outlived the command, and is counted only until that ended. If it is a "
                     "daemon, stop it before you record again.",
                     names.bytes);
    if (log->cache_hits || log->cache_misses)
        builder_note(builder, "ccache had %zu of the %zu compiles already.", log->cache_hits,
                     log->cache_hits + log->cache_misses);
    buffer_free(&names);
}
