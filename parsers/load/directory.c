#include "parsers/load/directory.h"

#include "model/profile/merge.h"
#include "parsers/load/build_graph.h"
#include "parsers/load/leftovers.h"
#include "parsers/load/parallel.h"
#include "parsers/load/read.h"
#include "parsers/shared/file_search.h"

#include <sys/stat.h>

enum { PROBED_BYTES = 32 << 10, SHORTEST_TRACE = 32, MOST_NAMED_FAILURES = 3 };

typedef struct {
    const char *path;
    const LoadOptions *options;
    Error *error;
    FileSearch search;
    Leftovers *leftovers;
    BuildGraph *graph;
    /* `strangers` holds the profiles that are not of a build's units. They may cover the same time
     * as the units, so the two are never added together. */
    Builder *units, *strangers;
    size_t stranger_count;
    const char *first_stranger, *strangers_noun;
    ARRAY(Error) failures; /* the first few, each after its file's name */
    size_t failure_count;
} Directory;

/* An unrelated file has neither a profile nor an error. */
typedef struct {
    const Format *format;
    Profile *profile;
    Error error;
} Part;

/* One file's progress, which is passed on to that of the whole directory. */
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

static bool may_be_named(const Format *format, Text name) {
    return read_name_without_ending(name, format).length < name.length;
}

/* Empty if no format's files have such a name. */
static Text unit_named_by(Text name) {
    const Format *format = NULL;
    for (size_t i = 0; (format = format_at(i)) && !may_be_named(format, name);)
        i++;
    return format ? read_name_without_ending(name, format) : text_of("");
}

static bool may_be_of_a_unit(Text name) {
    return unit_named_by(name).length > 0 || build_graph_wants(name);
}

static bool is_allowed(const LoadOptions *options, const Format *format) {
    return !options->format || options->format == format;
}

static bool starts_like(Input *input, const Format *format) {
    Text start = text_before(input_peek(input, PROBED_BYTES), PROBED_BYTES);
    return format->probe(&(Preview){start, start}) != SCORE_NONE;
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
    Text name = text_of(relative_path(directory, index));
    const Format *format = NULL;
    for (size_t i = 0; input && !part->format && (format = format_at(i)); i++)
        if (may_be_named(format, name) && is_allowed(directory->options, format) &&
            starts_like(input, format))
            part->format = format;
    ReadOptions options = {.detection.format = part->format,
                           .parse = directory->options->parse,
                           .name = name,
                           .must_be_whole = true};
    part->profile = read_detected(input, &options, &part->error);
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
    const FoundFile *file = &directory->search.files.items[index];
    Text unit = unit_named_by(text_of(name));
    /* A full disk can leave too little of a trace to show what it is. */
    if (!part->profile && file->size < SHORTEST_TRACE &&
        leftovers_is_of_compile(directory->leftovers, unit))
        error_set(&part->error, "it is cut off; record it again");
    if (progress_cancelled(directory->options->progress)) {
        error_set(directory->error, "cancelled");
    } else if (error_is_set(&part->error)) {
        record_failure(directory, name, &part->error);
    } else if (part->profile && part->profile->metrics.items[0].build != BUILD_NONE) {
        bool made_code = profile_has_flag(part->profile, FUNCTION_BACK_END) ||
                         !profile_has_flag(part->profile, FUNCTION_FRONT_END);
        if (leftovers_admit(directory->leftovers, file->path, unit, made_code)) {
            merge_profile(directory->units, part->profile, name);
            build_graph_add_trace(directory->graph, part->profile, unit);
        }
    } else if (part->profile) {
        if (!directory->stranger_count++) {
            directory->first_stranger = name;
            directory->strangers_noun = part->format->in_directory.strangers;
        }
        merge_profile(directory->strangers, part->profile, name);
    }
    profile_free(part->profile);
    free(part);
    return !error_is_set(directory->error);
}

static void read_units(Directory *directory) {
    Progress *progress = directory->options->progress;
    const Format *forced = directory->options->format;
    if (!forced || forced->in_directory.role == MANY_BELOW)
        directory->search =
            file_search(directory->path, may_be_of_a_unit, progress, directory->error);
    directory->graph = build_graph_create(directory->path, &directory->search, directory->units);
    if (error_is_set(directory->error))
        return;
    ARRAY_EACH (file, directory->search.files)
        progress_expect(progress, file->size);
    parallel_run(&(ParallelWork){directory->search.files.count, directory->options->jobs, directory,
                                 parse_part, merge_part});
}

/* NULL unless the directory has a regular file of the name that the format gives. */
static Input *open_named(const char *directory, const Format *format, Progress *progress,
                         Error *error) {
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", directory, format->in_directory.name);
    Input *input = NULL;
    struct stat status;
    if (stat(buffer_string(&path), &status) == 0 && S_ISREG(status.st_mode)) {
        progress_expect(progress, (uint64_t)status.st_size);
        input = input_open(buffer_string(&path), progress, error);
    }
    buffer_free(&path);
    return input;
}

static Profile *read_log(Directory *directory, const Format *format) {
    Error failure = {0};
    Input *input = open_named(directory->path, format, directory->options->progress, &failure);
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", directory->path, format->in_directory.name);
    ReadOptions read = {
        .parse = directory->options->parse, .path = path.bytes, .name = text_of("")};
    if (input)
        read.detection = detect_format(input, format, &failure);
    Profile *log = read_detected(input, &read, &failure);
    input_close(input);
    buffer_free(&path);
    if (error_is_set(&failure))
        record_failure(directory, format->in_directory.name, &failure);
    return log;
}

/* Frees the builder that is not returned. */
static Builder *choose_kind(Directory *directory) {
    bool is_build = builder_profile(directory->units)->metrics.count > 0;
    profile_free(builder_finish(is_build ? directory->strangers : directory->units));
    if (is_build && directory->stranger_count)
        builder_note(directory->units, "%s are left out: %zu, starting with %s.",
                     directory->strangers_noun, directory->stranger_count,
                     directory->first_stranger);
    return is_build ? directory->units : directory->strangers;
}

static void note_omissions(const Directory *directory, Builder *builder) {
    ARRAY_EACH (failure, directory->failures)
        builder_warn_incomplete(builder, "Skipped %s.", failure->message);
    if (directory->failure_count > directory->failures.count)
        builder_warn_incomplete(builder, "In all, %zu files could not be read and were skipped.",
                                directory->failure_count);
    if (directory->search.closed_directories)
        builder_warn_incomplete(
            builder,
            "Directories that could not be listed were skipped: %zu. Check their permissions.",
            directory->search.closed_directories);
}

static Profile *load_build(const char *path, const LoadOptions *options, Error *error) {
    Directory directory = {.path = path, .options = options, .error = error};
    directory.leftovers = leftovers_create(path);
    directory.units = builder_create(error);
    directory.strangers = builder_create(error);
    Profile *log = NULL;
    const char *log_name = NULL;
    const Format *format = NULL;
    for (size_t i = 0; !log && (format = format_at(i)); i++) {
        log_name = format->in_directory.name;
        if (format->in_directory.role == ONE_AT_THE_TOP && is_allowed(options, format))
            log = read_log(&directory, format);
    }
    read_units(&directory);
    if (log)
        merge_profile(directory.units, log, log_name);
    build_graph_finish(directory.graph,
                       !directory.stranger_count && !directory.failure_count && !options->format);
    Builder *builder = choose_kind(&directory);
    note_omissions(&directory, builder);
    leftovers_finish(directory.leftovers, builder);
    if (!builder_profile(builder)->metrics.count)
        error_set(error, "%s",
                  directory.failures.count ? directory.failures.items[0].message
                                           : NOTHING_IN_DIRECTORY);
    profile_free(log);
    ARRAY_FREE(directory.failures);
    file_search_free(&directory.search);
    return builder_finish(builder);
}

static bool marks(const char *directory, const Format *format) {
    if (format->in_directory.role != MARKS_DIRECTORY)
        return false;
    Error ignored = {0};
    Input *input = open_named(directory, format, NULL, &ignored);
    bool is_marked = input && starts_like(input, format);
    input_close(input);
    return is_marked;
}

static Profile *load_recording(const char *path, const Format *format, const LoadOptions *options,
                               Error *error) {
    Input *input = open_named(path, format, options->progress, error);
    ReadOptions read = {.detection.format = format,
                        .parse = options->parse,
                        .progress = options->progress,
                        .path = path,
                        .is_directory = true,
                        .name = text_of(path)};
    Profile *profile = input ? read_detected(input, &read, error) : NULL;
    input_close(input);
    if (!profile)
        error_set(error, "%s", NOTHING_IN_DIRECTORY);
    return profile;
}

Profile *load_directory(const char *path, const LoadOptions *options, Error *error) {
    const Format *format = NULL;
    for (size_t i = 0; (format = format_at(i)); i++)
        if (marks(path, format))
            return load_recording(path, format, options, error);
    const Format *forced = options->format;
    if (!forced || forced->in_directory.role == ONE_AT_THE_TOP ||
        forced->in_directory.role == MANY_BELOW)
        return load_build(path, options, error);
    error_set(error, "it is a directory; name a file to read as %s", forced->name);
    return NULL;
}
