/* Decides which processes are the steps of a build, and which are their parts or wrappers. */
#include "parsers/formats/recording/process_log.h"

#include "parsers/formats/recording/arguments.h"

/* A wrapper that works for longer than this is doing something itself. */
enum { MOST_WRAPPER_CPU = NANOSECONDS / 10 };

static bool is_of(const ProcessLog *log, const LoggedProcess *process, Role role) {
    return program_role(profile_text(builder_profile(log->parse->builder), process->program)) ==
           role;
}

static bool is_build_tool(const ProcessLog *log, const LoggedProcess *process) {
    return is_of(log, process, ROLE_MAKE) || is_of(log, process, ROLE_NINJA) ||
           is_of(log, process, ROLE_CMAKE) ||
           text_is(profile_text(builder_profile(log->parse->builder), process->program), "cargo");
}

/* If a script starts many more processes after a failure, the failure was expected, as with
 * configure's probes. */
static bool was_fatal(const ProcessLog *log, const LoggedProcess *process) {
    enum { MOST_FOR_CLEANING_UP = 3 };
    const LoggedProcess *parent = &log->processes.items[process->parent];
    return parent->facts.flags & FUNCTION_FAILED &&
           (parent->child_count - process->birth_order <= 1 + MOST_FOR_CLEANING_UP ||
            is_build_tool(log, parent));
}

/* A failure counts if it reached the top, or would have but for a wrapper, as in "make | tee". */
static void trace_failures(ProcessLog *log) {
    bool *is_at_top = NEW(bool, log->processes.count);
    for (uint32_t id = 0; id < log->processes.count; id++) {
        LoggedProcess *process = &log->processes.items[id];
        LoggedProcess *parent =
            process->parent == NO_ID ? NULL : &log->processes.items[process->parent];
        is_at_top[id] = parent ? is_at_top[process->parent] &&
                                     (parent->kind == WORK_WRAPPER || parent->kind == WORK_FORK)
                               : !id;
        if (!process_has_failed(&process->facts) ||
            !(!id || (parent && was_fatal(log, process)) ||
              (is_at_top[id] && is_build_tool(log, process))))
            continue;
        process->facts.flags |= FUNCTION_FAILED;
        if (parent)
            parent->has_failed_child = true;
    }
    free(is_at_top);
}

static bool is_mere_wrapper(const LoggedProcess *process) {
    bool is_culprit = process->facts.flags & FUNCTION_FAILED && !process->has_failed_child;
    bool wraps = process->kind == WORK_FORK || process->kind == WORK_CHATTER ||
                 (process->kind == WORK_WRAPPER && process->child_count);
    return wraps && process->facts.cpu < MOST_WRAPPER_CPU && !is_culprit;
}

/* `elder` is the child that its parent started before it, or 0. */
static void place(ProcessLog *log, uint32_t id, uint32_t elder) {
    LoggedProcess *processes = log->processes.items;
    LoggedProcess *process = &processes[id];
    process->step = id;
    process->above = process->parent;
    if (process->parent == NO_ID)
        return;
    const LoggedProcess *parent = &processes[process->parent];
    if (parent->placement == PLACE_PART || parent->is_whole) {
        process->placement = PLACE_PART;
        process->step = parent->step;
    } else if (parent->kind == WORK_DRIVER && elder && processes[elder].kind == WORK_COMPILE &&
               (process->kind == WORK_ASSEMBLE || is_of(log, process, ROLE_ASSEMBLER))) {
        process->placement = PLACE_PART;
        process->step = process->above = elder;
    } else if (is_mere_wrapper(process)) {
        process->placement = PLACE_WRAPPER;
    }
}

/* ccache has a hit unless it runs the compiler for more than preprocessing. */
static void find_cache_hits(ProcessLog *log) {
    LoggedProcess *processes = log->processes.items;
    ARRAY_EACH (process, log->processes) {
        if (process->kind == WORK_COMPILE && process->parent != NO_ID)
            processes[process->parent].ran_compiler = true;
    }
    ARRAY_EACH (process, log->processes) {
        if (!process->is_ccache || process->kind != WORK_COMPILE || process->facts.status != 0)
            continue;
        *(process->ran_compiler ? &log->cache_misses : &log->cache_hits) += 1;
        if (!process->ran_compiler)
            processes[process->step].facts.flags |= FUNCTION_CACHED;
    }
    ARRAY_EACH (process, log->processes)
        if (process->placement == PLACE_STEP && process->kind == WORK_COMPILE &&
            !(process->facts.flags & FUNCTION_CACHED))
            process->facts.flags |= FUNCTION_COMPILED;
}

static Text source_of(const ProcessLog *log, const LoggedProcess *process) {
    return string_pool_text(&log->names, process->source);
}

/* The nearest directory around the build that holds most of its sources. */
static Text find_base(const ProcessLog *log) {
    enum { MOST_LEVELS = 64 };
    Text base = buffer_text(&log->home);
    for (int level = 0; level < MOST_LEVELS && base.length > 1; level++) {
        long majority = 0;
        ARRAY_EACH (process, log->processes) {
            Text source = source_of(log, process);
            if (source.length && process->placement == PLACE_STEP &&
                !work_has_output(process->kind))
                majority += path_is_within(source, base) || text_equal(source, base) ? 1 : -1;
        }
        if (majority >= 0)
            return base;
        base = text_directory(base);
    }
    return buffer_text(&log->home);
}

static void find_shared_titles(ProcessLog *log) {
    log->is_title_shared = NEW(bool, log->names.texts.count);
    StringId *outputs = NEW(StringId, log->names.texts.count);
    ARRAY_EACH (process, log->processes) {
        if (process->placement != PLACE_STEP || !work_has_output(process->kind) || !process->source)
            continue;
        StringId *output = &outputs[process->title];
        log->is_title_shared[process->title] |= *output && *output != process->source;
        *output = process->source;
    }
    free(outputs);
}

void process_log_fold(ProcessLog *log) {
    ARRAY_EACH (process, log->processes) {
        if (process->end != ABSENT)
            continue;
        process->facts.flags |= FUNCTION_UNFINISHED;
        process->end = log->last_time;
    }
    trace_failures(log);
    uint32_t *elders = NEW(uint32_t, log->processes.count);
    for (uint32_t id = 0; id < log->processes.count; id++) {
        uint32_t parent = log->processes.items[id].parent;
        place(log, id, parent == NO_ID ? 0 : elders[parent]);
        if (parent != NO_ID)
            elders[parent] = id;
    }
    free(elders);
    find_cache_hits(log);
    log->base = find_base(log);
    find_shared_titles(log);
}

void process_log_name(const ProcessLog *log, const LoggedProcess *process, Buffer *out) {
    Text program = profile_text(builder_profile(log->parse->builder), process->program);
    Text title = string_pool_text(&log->names, process->title);
    Text source = source_of(log, process);
    bool has_output = work_has_output(process->kind);
    buffer_clear(out);
    /* The build itself keeps one name whatever its goals, so that two recordings pair. */
    bool is_top_make = process->parent == NO_ID && program_role(program) == ROLE_MAKE;
    if (process->placement == PLACE_PART || is_top_make) {
        buffer_add(out, program);
    } else if (has_output && !(source.length && log->is_title_shared[process->title])) {
        buffer_add(out, title);
    } else {
        /* Outputs of one name get their paths, after the verb. */
        buffer_add(out, has_output ? text_before(title, text_find_byte(title, ' ') + 1) : title);
        buffer_add(out, source.length && text_equal(source, log->base)
                            ? text_of(".")
                            : path_relative(source, log->base));
    }
    if (!out->length)
        buffer_add_string(out, "(unnamed)");
}
