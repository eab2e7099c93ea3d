#include "parsers/load/leftovers.h"

#include "model/query/names.h"
#include "parsers/load/build_plan.h"
#include "parsers/shared/paths.h"

#include <sys/stat.h>

/* A compiler writes its trace last, but a wrapper may touch the object just afterwards. */
#define SLACK_SECONDS 1.0

typedef struct {
    size_t count;
    Buffer first;
} UnitCount;

struct Leftovers {
    const char *directory;
    BuildPlan *plan;
    UnitCount probes, dropped, outdated, without_object, unfinished;
    size_t with_object;
    bool lacks_named_object; /* set if a trace such as a.cpp.json has no a.cpp.o */
    Buffer path;
};

Leftovers *leftovers_create(const char *directory) {
    Leftovers *leftovers = NEW(Leftovers, 1);
    leftovers->directory = directory;
    leftovers->plan = build_plan_create(directory);
    return leftovers;
}

static void count_unit(UnitCount *units, Text unit) {
    if (!units->count++)
        buffer_add(&units->first, text_base_name(unit));
}

static double seconds_of(const struct stat *status) {
    return (double)status->st_mtim.tv_sec + (double)status->st_mtim.tv_nsec / NANOSECONDS;
}

/* When the compiler's output beside the trace was written, or NAN if there is none. */
static double find_output(Leftovers *leftovers, Text unit) {
    static const char *const ENDINGS[] = {".o",  ".obj", ".pch", ".gch", ".pcm",
                                          ".lo", ".bc",  ".s",   ""};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        buffer_clear(&leftovers->path);
        buffer_printf(&leftovers->path, "%s/%.*s%s", leftovers->directory, TEXT_ARGS(unit),
                      ENDINGS[i]);
        struct stat status;
        /* A file without an extension is a linker's output. It may be stripped later, so its time
         * says nothing. */
        if (stat(buffer_string(&leftovers->path), &status) == 0)
            return *ENDINGS[i] ? seconds_of(&status) : -INFINITY;
    }
    return NAN;
}

bool leftovers_is_of_compile(Leftovers *leftovers, Text unit) {
    return path_is_source(unit) || isfinite(find_output(leftovers, unit));
}

bool leftovers_admit(Leftovers *leftovers, const char *path, Text unit, bool made_code) {
    if (name_is_of_probe(unit) || build_plan_drops(leftovers->plan, unit)) {
        count_unit(name_is_of_probe(unit) ? &leftovers->probes : &leftovers->dropped, unit);
        return false;
    }
    double written = find_output(leftovers, unit);
    struct stat trace;
    if (isnan(written) && !made_code) {
        count_unit(&leftovers->unfinished, unit);
        if (path_is_source(unit))
            build_plan_mark_begun(leftovers->plan, unit);
    } else if (isnan(written)) {
        count_unit(&leftovers->without_object, unit);
        leftovers->lacks_named_object |= path_is_source(unit);
    } else if (isfinite(written)) {
        leftovers->with_object++;
        build_plan_mark_begun(leftovers->plan, unit);
        if (stat(path, &trace) == 0 && written > seconds_of(&trace) + SLACK_SECONDS)
            count_unit(&leftovers->outdated, unit);
    }
    return true;
}

/* Whether the traces without objects look stale. They need not be: traces may be copied without
 * their objects, or come from compiles that also link. */
static bool has_stray_traces(const Leftovers *leftovers) {
    size_t count = leftovers->without_object.count;
    return count && leftovers->with_object &&
           (count <= leftovers->with_object || leftovers->lacks_named_object);
}

static void add_notes(Leftovers *leftovers, Builder *builder) {
    if (leftovers->probes.count)
        builder_note(builder,
                     "Tests of the compiler, from configuring the build, are left out: %zu.",
                     leftovers->probes.count);
    if (leftovers->dropped.count)
        builder_note(
            builder,
            "Traces of sources that are no longer built are left out: %zu, starting with %s.",
            leftovers->dropped.count, buffer_string(&leftovers->dropped.first));
    if (leftovers->outdated.count)
        builder_warn(
            builder,
            "Traces older than their objects may be of an earlier build: %zu, starting "
            "with %s. Unless the directory was copied, build from clean with -ftime-trace.",
            leftovers->outdated.count, buffer_string(&leftovers->outdated.first));
    Buffer first = {0};
    size_t unbuilt = build_plan_count_unbuilt(leftovers->plan, &first);
    if (unbuilt)
        builder_warn_incomplete(builder,
                                "The build failed or is not finished. Objects not built: %zu, "
                                "starting with %s. Finish it, and open it again.",
                                unbuilt, buffer_string(&first));
    else if (leftovers->unfinished.count && leftovers->with_object)
        builder_warn_incomplete(builder,
                                "The build failed. Compiles that gave no object: %zu, starting "
                                "with %s. Mend it, or delete their traces if they are old.",
                                leftovers->unfinished.count,
                                buffer_string(&leftovers->unfinished.first));
    else if (has_stray_traces(leftovers))
        builder_warn(builder,
                     "Traces with no object may be of an earlier build: %zu, starting with %s. "
                     "Delete them, and build again.",
                     leftovers->without_object.count,
                     buffer_string(&leftovers->without_object.first));
    buffer_free(&first);
}

void leftovers_finish(Leftovers *leftovers, Builder *builder) {
    add_notes(leftovers, builder);
    build_plan_list_units(leftovers->plan, &builder_profile(builder)->planned_units);
    UnitCount *counts[] = {&leftovers->probes, &leftovers->dropped, &leftovers->outdated,
                           &leftovers->without_object, &leftovers->unfinished};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        buffer_free(&counts[i]->first);
    build_plan_free(leftovers->plan);
    buffer_free(&leftovers->path);
    free(leftovers);
}
