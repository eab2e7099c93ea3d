#include "parsers/load/directory.h"

#include "model/profile/merge.h"
#include "parsers/formats/trace/trace_clang.h"
#include "parsers/load/parallel.h"
#include "parsers/load/read.h"
#include "parsers/shared/file_search.h"

#include <sys/stat.h>

enum { PROBED_BYTES = 32 << 10, MOST_NAMED_FAILURES = 10 };

typedef struct {
    const char *path;
    const LoadOptions *options;
    Error *error;
    FileSearch search;
    /* Other traces may cover the same time as clang's, so the two kinds are never added. */
    Builder *from_clang, *from_others;
    size_t other_traces;
    const char *first_other_trace;
    ARRAY(Error) failures; /* the first few, each after its file's name */
    size_t failure_count;
} Directory;

/* Unrelated JSON has neither a profile nor an error. */
typedef struct {
    Profile *profile;
    Error error;
} Part;

/* One file's progress, passed on to the whole's. */
typedef struct {
    Progress file;
    Progress *whole;
    uint64_t passed_on;
} Relay;

static void relay_step(void *watcher) {
    Relay *relay = watcher;
    uint64_t done = relay->file.done;
    relay->file.cancelled = !progress_step(relay->whole, done - relay->passed_on);
    relay->passed_on = done;
}

static bool is_json_name(Text name) {
    return read_unit_name(name).length < name.length;
}

static const char *relative_path(const Directory *directory, size_t index) {
    const char *rest = directory->search.files.items[index].path + strlen(directory->path);
    return rest + (*rest == '/');
}

static void *parse_part(void *context, size_t index) {
    const Directory *directory = context;
    const FoundFile *file = &directory->search.files.items[index];
    Part *part = NEW(Part, 1);
    Relay relay = {.file = {.on_step = relay_step, .watcher = &relay},
                   .whole = directory->options->progress};
    Input *input = input_open(file->path, &relay.file, &part->error);
    if (input) {
        Text start = text_before(input_peek(input, PROBED_BYTES), PROBED_BYTES);
        ReadOptions options = {
            .detection.format = &TRACE_FORMAT,
            .unit = read_unit_name(text_of(relative_path(directory, index))),
            .must_be_whole = true,
        };
        if (TRACE_FORMAT.probe(&(Preview){start, start}) != SCORE_NONE)
            part->profile = read_detected(input, &options, &part->error);
    }
    input_close(input);
    progress_step(relay.whole, file->size - MIN(file->size, relay.passed_on));
    return part;
}

static void record_failure(Directory *directory, const char *name, Error *failure) {
    error_add_context(failure, name);
    if (directory->failure_count++ < MOST_NAMED_FAILURES)
        ARRAY_PUSH(directory->failures, *failure);
}

static bool merge_part(void *context, size_t index, void *parsed) {
    Directory *directory = context;
    Part *part = parsed;
    const char *name = relative_path(directory, index);
    if (progress_cancelled(directory->options->progress)) {
        error_set(directory->error, "cancelled");
    } else if (error_is_set(&part->error)) {
        record_failure(directory, name, &part->error);
    } else if (part->profile && part->profile->metrics.items[0].build == BUILD_TRACE) {
        clang_lift_note(directory->from_clang, part->profile);
        merge_profile(directory->from_clang, part->profile, name);
    } else if (part->profile) {
        if (!directory->other_traces++)
            directory->first_other_trace = name;
        merge_profile(directory->from_others, part->profile, name);
    }
    profile_free(part->profile);
    free(part);
    return !error_is_set(directory->error);
}

static void read_traces(Directory *directory) {
    Progress *progress = directory->options->progress;
    directory->search = file_search(directory->path, is_json_name, progress, directory->error);
    if (error_is_set(directory->error))
        return;
    ARRAY_EACH (file, directory->search.files)
        progress_expect(progress, file->size);
    parallel_run(&(ParallelWork){directory->search.files.count, directory->options->jobs, directory,
                                 parse_part, merge_part});
}

static Profile *read_ninja_log(Directory *directory, const Format *ninja) {
    Buffer path = {0};
    buffer_printf(&path, "%s/.ninja_log", directory->path);
    Profile *log = NULL;
    struct stat status;
    if (stat(buffer_string(&path), &status) == 0 && S_ISREG(status.st_mode)) {
        Error failure = {0};
        progress_expect(directory->options->progress, (uint64_t)status.st_size);
        Input *input = input_open(buffer_string(&path), directory->options->progress, &failure);
        log = input ? read_profile(input, ninja, &failure) : NULL;
        input_close(input);
        if (!log)
            record_failure(directory, ".ninja_log", &failure);
    }
    buffer_free(&path);
    return log;
}

/* Frees the builder that is not returned. */
static Builder *choose_traces(Directory *directory, bool has_log) {
    bool is_build = has_log || builder_profile(directory->from_clang)->metrics.count;
    profile_free(builder_finish(is_build ? directory->from_others : directory->from_clang));
    if (is_build && directory->other_traces)
        builder_note(directory->from_clang,
                     "Traces that clang did not write are left out: %zu, starting with %s.",
                     directory->other_traces, directory->first_other_trace);
    return is_build ? directory->from_clang : directory->from_others;
}

static void note_omissions(const Directory *directory, Builder *builder) {
    ARRAY_EACH (failure, directory->failures)
        builder_note(builder, "Skipped %s.", failure->message);
    if (directory->failure_count > directory->failures.count)
        builder_note(builder, "In all, %zu files could not be read and were skipped.",
                     directory->failure_count);
    if (directory->search.closed_directories)
        builder_note(builder, "Directories that could not be listed were skipped: %zu.",
                     directory->search.closed_directories);
}

static void explain_nothing(const Directory *directory) {
    if (directory->failures.count)
        error_set(directory->error, "%s", directory->failures.items[0].message);
    else
        error_set(directory->error,
                  "this directory holds no traces and no .ninja_log; build with "
                  "clang's -ftime-trace, or name a file such as the log of gcc -ftime-report");
}

Profile *load_directory(const char *path, const LoadOptions *options, Error *error) {
    const Format *forced = options->format;
    const Format *ninja = format_named("ninja");
    if (forced && forced != ninja && forced != &TRACE_FORMAT) {
        error_set(error, "it is a directory; name a file to read as %s", forced->name);
        return NULL;
    }
    Directory directory = {.path = path, .options = options, .error = error};
    directory.from_clang = builder_create(error);
    directory.from_others = builder_create(error);
    Profile *log = ninja && forced != &TRACE_FORMAT ? read_ninja_log(&directory, ninja) : NULL;
    if (!forced || forced == &TRACE_FORMAT)
        read_traces(&directory);
    Builder *builder = choose_traces(&directory, log != NULL);
    if (log)
        merge_profile(builder, log, ".ninja_log");
    note_omissions(&directory, builder);
    if (!builder_profile(builder)->metrics.count)
        explain_nothing(&directory);
    profile_free(log);
    ARRAY_FREE(directory.failures);
    file_search_free(&directory.search);
    return builder_finish(builder);
}
