/* What to know of a recorded build: that it failed, and what could not be seen. */
#include "parsers/formats/recording/process_log.h"

#include <signal.h>

enum { MOST_NAMED = 3 };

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

static bool was_interrupted(const RecordedProcess *facts) {
    return facts->status == -SIGINT || facts->status == 128 + SIGINT;
}

/* From the top down, by way of the last child that failed. */
static const LoggedProcess *find_culprit(const ProcessLog *log) {
    const LoggedProcess *processes = log->processes.items;
    uint32_t *blamed = NEW(uint32_t, log->processes.count);
    for (uint32_t id = 1; id < log->processes.count; id++) {
        if (!(processes[id].facts.flags & FUNCTION_FAILED) || processes[id].placement == PLACE_PART)
            continue;
        uint32_t *child = &blamed[processes[id].parent];
        /* A build tool kills its other jobs, so one that exited is the likelier cause. */
        if (!*child || processes[id].facts.status > 0 || processes[*child].facts.status < 0)
            *child = id;
    }
    uint32_t culprit = 0;
    while (blamed[culprit])
        culprit = blamed[culprit];
    free(blamed);
    return &processes[culprit];
}

static void warn_of_failure(const ProcessLog *log, Buffer *name) {
    Builder *builder = log->parse->builder;
    const RecordedProcess *whole = &log->processes.items[0].facts;
    if (was_interrupted(whole)) {
        builder_warn_incomplete(builder,
                                "The build was interrupted; this is what it did until then.");
    } else if (process_has_failed(whole)) {
        const LoggedProcess *culprit = find_culprit(log);
        int32_t status = culprit->facts.status;
        Profile *profile = builder_profile(builder);
        profile->culprit = profile->samples.items[culprit - log->processes.items].task;
        process_log_name(log, culprit, name);
        builder_warn_incomplete(builder,
                                "The build failed at %.100s (%s %d). Mend it and record again.",
                                buffer_string(name), status < 0 ? "signal" : "exit", abs(status));
    }
}

void process_log_review(const ProcessLog *log) {
    Builder *builder = log->parse->builder;
    Buffer names = {0};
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
