/* Decides which processes are the steps of a build, and which only serve one. */
#include "parsers/formats/recording/process_log.h"

#include "parsers/formats/recording/arguments.h"

/* A wrapper that works for longer than this is doing something itself. */
enum { MOST_WRAPPER_CPU = NANOSECONDS / 10 };

typedef struct {
    bool has_child, has_failed_child;
} Family;

/* A failure counts if it reached the top. Others were expected, as configure's probes are. */
static Family *trace_failures(ProcessLog *log) {
    Family *families = NEW(Family, log->processes.count);
    LoggedProcess *processes = log->processes.items;
    for (uint32_t id = 0; id < log->processes.count; id++) {
        LoggedProcess *process = &processes[id];
        bool has_parent = process->parent != NO_ID;
        if (process_has_failed(&process->facts) &&
            (has_parent ? processes[process->parent].facts.flags & FUNCTION_FAILED : !id))
            process->facts.flags |= FUNCTION_FAILED;
        if (!has_parent)
            continue;
        families[process->parent].has_child = true;
        families[process->parent].has_failed_child |= (process->facts.flags & FUNCTION_FAILED) != 0;
    }
    return families;
}

static bool is_mere_wrapper(const LoggedProcess *process, Family family) {
    bool is_culprit = process->facts.flags & FUNCTION_FAILED && !family.has_failed_child;
    bool wraps = process->kind == WORK_FORK || process->kind == WORK_CHATTER ||
                 (process->kind == WORK_WRAPPER && family.has_child);
    return wraps && process->facts.cpu < MOST_WRAPPER_CPU && !is_culprit;
}

/* `elder` is the child that its parent started before it, or 0. */
static void place(ProcessLog *log, uint32_t id, uint32_t elder, Family family) {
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
    } else if (process->kind == WORK_ASSEMBLE && parent->kind == WORK_DRIVER && elder &&
               processes[elder].is_whole && processes[elder].kind != WORK_LINK &&
               processes[elder].kind != WORK_ASSEMBLE) {
        process->placement = PLACE_PART;
        process->step = process->above = elder;
    } else if (is_mere_wrapper(process, family)) {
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
            if (source.length && process->placement == PLACE_STEP)
                majority += path_is_within(source, base) || text_equal(source, base) ? 1 : -1;
        }
        if (majority >= 0)
            return base;
        base = text_directory(base);
    }
    return buffer_text(&log->home);
}

void process_log_fold(ProcessLog *log) {
    ARRAY_EACH (process, log->processes) {
        if (process->end != ABSENT)
            continue;
        process->facts.flags |= FUNCTION_UNFINISHED;
        process->end = log->last_time;
    }
    Family *families = trace_failures(log);
    uint32_t *elders = NEW(uint32_t, log->processes.count);
    for (uint32_t id = 0; id < log->processes.count; id++) {
        uint32_t parent = log->processes.items[id].parent;
        place(log, id, parent == NO_ID ? 0 : elders[parent], families[id]);
        if (parent != NO_ID)
            elders[parent] = id;
    }
    free(elders);
    free(families);
    find_cache_hits(log);
    log->base = find_base(log);
}

void process_log_name(const ProcessLog *log, const LoggedProcess *process, Buffer *out) {
    Text program = profile_text(builder_profile(log->parse->builder), process->program);
    Text title = string_pool_text(&log->names, process->title);
    Text source = source_of(log, process);
    buffer_clear(out);
    /* The build itself keeps one name whatever its goals, so that two recordings pair. */
    bool is_top_make = process->parent == NO_ID && program_role(program) == ROLE_MAKE;
    if (process->placement == PLACE_PART || is_top_make) {
        buffer_add(out, program);
    } else {
        buffer_add(out, title);
        buffer_add(out, source.length && text_equal(source, log->base)
                            ? text_of(".")
                            : path_relative(source, log->base));
    }
    if (!out->length)
        buffer_add_string(out, "(unnamed)");
}
