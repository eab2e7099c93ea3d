/* Ninja appends each step as it ends, and restarts its clock for each build. Now and then it
 * rewrites the log in no order. So order alone cannot delimit a build, but mtimes can: a file is
 * stamped while its step runs, so the build began between mtime - end and mtime - start. */
#include "parsers/formats/ninja/ninja_log.h"

/* In milliseconds. */
enum { CLOCK_SLACK = 100, COARSE_SLACK = 1000, LONGEST_START_UP = 5000 };
enum { FIRST_VERSION_STAMPING_STARTS = 6 };

/* The unit of an mtime is inferred from its magnitude. */
#define LEAST_NANOSECONDS INT64_C(100000000000000000)
#define LEAST_WINDOWS_TICKS INT64_C(100000000000)
#define WINDOWS_EPOCH_MILLISECONDS INT64_C(978296800000)

static bool is_dated(const NinjaEntry *entry) {
    return entry->mtime > 0;
}

/* Milliseconds since 1970. */
static int64_t stamp_of(const NinjaEntry *entry) {
    if (entry->mtime >= LEAST_NANOSECONDS)
        return entry->mtime / 1000000;
    if (entry->mtime >= LEAST_WINDOWS_TICKS)
        return entry->mtime / 10000 + WINDOWS_EPOCH_MILLISECONDS;
    return entry->mtime * 1000;
}

/* Whether its build can have begun as late as `began`. */
static bool is_fresh(const NinjaEntry *entry, int64_t began) {
    bool whole_seconds = entry->mtime < LEAST_WINDOWS_TICKS || entry->mtime % 1000000000 == 0;
    int64_t slack = whole_seconds ? COARSE_SLACK : CLOCK_SLACK;
    return is_dated(entry) && !entry->replaced && stamp_of(entry) - entry->start + slack >= began;
}

/* Where the final run of entries starts that one build could have written in that order. */
static size_t final_run(const NinjaLog *log) {
    const NinjaEntry *entries = log->entries.items;
    size_t first = log->entries.count - 1;
    while (first && entries[first - 1].end <= entries[first].end && !entries[first - 1].replaced)
        first--;
    return first;
}

static void mark_from(NinjaLog *log, size_t first) {
    for (size_t i = first; i < log->entries.count; i++)
        log->entries.items[i].in_last_build = true;
}

/* A short build and a longer one after it make one run. Old mtimes further into the run are only
 * outputs that were left untouched. */
static size_t skip_earlier_builds(const NinjaLog *log, size_t run, size_t first_fresh) {
    size_t first = first_fresh;
    for (; first > run; first--) {
        const NinjaEntry *before = &log->entries.items[first - 1];
        if (is_dated(before) || text_is(string_pool_text(&log->outputs, before->output), "clean"))
            break;
    }
    return first;
}

static bool mark_shuffled(NinjaLog *log, int64_t began) {
    const NinjaEntry *last = &ARRAY_LAST(log->entries);
    /* A rewritten log repeats no output, so this was appended by a run that left no date. */
    if (last->previous != NO_ID && !is_fresh(last, began))
        return false;
    ARRAY_EACH (entry, log->entries)
        entry->in_last_build = is_fresh(entry, began);
    return true;
}

/* Newer logs stamp a step's start, or for some rules its end. A long step that fits the others
 * in neither way may be a later build by itself. */
static bool newest_step_fits(const NinjaLog *log) {
    const NinjaEntry *newest = NULL;
    int64_t began = INT64_MAX;
    ARRAY_EACH (entry, log->entries) {
        if (!entry->in_last_build || !is_dated(entry))
            continue;
        if (!newest || stamp_of(entry) > stamp_of(newest))
            newest = entry;
    }
    if (!newest || log->version < FIRST_VERSION_STAMPING_STARTS)
        return true;
    int64_t earliest = stamp_of(newest) - newest->end;
    ARRAY_EACH (entry, log->entries)
        if (entry->in_last_build && is_fresh(entry, earliest))
            began = MIN(began, stamp_of(entry) - entry->start);
    return stamp_of(newest) - newest->start - began <= COARSE_SLACK ||
           began - earliest <= COARSE_SLACK;
}

/* Guards against an output that was touched later, which looks like a build that began with a long
 * wait. */
static bool starts_promptly(const NinjaLog *log) {
    int64_t start = INT64_MAX;
    int64_t end = 0;
    bool whole_log = true;
    ARRAY_EACH (entry, log->entries) {
        whole_log &= entry->in_last_build;
        if (entry->in_last_build) {
            start = MIN(start, entry->start);
            end = MAX(end, entry->end);
        }
    }
    return whole_log || start <= MAX(LONGEST_START_UP, end / 2);
}

static bool mark(NinjaLog *log) {
    const NinjaEntry *entries = log->entries.items;
    int64_t began = INT64_MIN;
    ARRAY_EACH (entry, log->entries)
        if (is_dated(entry) && !entry->replaced)
            began = MAX(began, stamp_of(entry) - entry->end);
    size_t first_fresh = 0;
    while (first_fresh < log->entries.count && !is_fresh(&entries[first_fresh], began))
        first_fresh++;
    size_t run = final_run(log);
    if (first_fresh == log->entries.count) {
        /* Without dates, only a repeated output shows that the run was appended. */
        mark_from(log, run);
        return run == 0 || entries[run].previous != NO_ID;
    }
    if (first_fresh < run)
        return mark_shuffled(log, began);
    mark_from(log, skip_earlier_builds(log, run, first_fresh));
    return true;
}

static bool is_same_command(const NinjaEntry *a, const NinjaEntry *b) {
    return a->hash == b->hash && a->start == b->start && a->end == b->end;
}

/* Ninja first brings its own build file up to date, and then starts afresh with its clock at 0. */
static void follow_regeneration(NinjaLog *log) {
    StringId manifest = string_pool_find(&log->outputs, text_of("build.ninja"));
    NinjaEntry *regeneration = NULL;
    ARRAY_EACH (entry, log->entries)
        if (entry->output == manifest && entry->in_last_build)
            regeneration = entry;
    if (!regeneration)
        return;
    bool restarted = false;
    bool is_first = true;
    ARRAY_EACH (entry, log->entries) {
        if (!entry->in_last_build || is_same_command(entry, regeneration))
            continue;
        restarted |= entry > regeneration && entry->start < regeneration->end;
        is_first &= entry > regeneration || entry->end <= regeneration->start;
    }
    ARRAY_EACH (entry, log->entries) {
        /* In a log that was rewritten since, its date no longer says when it ran. */
        if (is_same_command(entry, regeneration)) {
            entry->in_last_build &= is_first;
        } else if (is_first && restarted && entry > regeneration && entry->in_last_build) {
            entry->start += regeneration->end;
            entry->end += regeneration->end;
        }
    }
}

bool ninja_mark_last_build(NinjaLog *log) {
    if (mark(log) && newest_step_fits(log) && starts_promptly(log)) {
        follow_regeneration(log);
        return true;
    }
    ARRAY_EACH (entry, log->entries)
        entry->in_last_build = false;
    return false;
}
