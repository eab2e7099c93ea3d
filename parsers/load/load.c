#include "parsers/load/load.h"

#include "model/profile/merge.h"
#include "parsers/load/directory.h"
#include "parsers/load/read.h"
#include "parsers/load/split.h"
#include "parsers/native/elf_file.h"

#include <sys/stat.h>

const char *load_input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static mode_t kind_of(const char *path, uint64_t *size) {
    struct stat status;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0)
        return 0;
    *size = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    return status.st_mode;
}

bool load_is_program(const char *path) {
    return strcmp(path, "-") != 0 && elf_file_is_at(path);
}

static Profile *load_file(const char *path, uint64_t size, const LoadOptions *options,
                          Error *error) {
    Input *input = input_open(path, options->progress, error);
    if (!input)
        return NULL;
    ReadOptions read = {
        .detection = detect_format(input, options->format, error),
        .parse = options->parse,
        .progress = options->progress,
        .path = size && input_is_seekable(input) ? path : NULL,
        .name = text_base_name(text_of(load_input_name(path))),
    };
    Profile *profile = read_in_parts(path, size, input_peek(input, 1), &read, options);
    if (!profile)
        profile = read_detected(input, &read, error);
    input_close(input);
    return profile;
}

static Profile *load_input(const char *path, const LoadOptions *options, Error *error) {
    uint64_t size = 0;
    mode_t kind = kind_of(path, &size);
    Profile *profile = NULL;
    progress_expect(options->progress, size);
    if (load_is_program(path))
        error_set(error, "%s", PROGRAM_WITHOUT_PROFILE);
    else if (S_ISDIR(kind))
        profile = load_directory(path, options, error);
    else
        profile = load_file(path, size, options, error);
    if (!profile)
        error_add_context(error, load_input_name(path));
    return profile;
}

/* A profiler that writes a file for each thread, NAME-01 and so on, may leave NAME itself empty. */
static bool is_empty_stem(const char *path, const char *const *paths, size_t count) {
    uint64_t size = 0;
    if (!S_ISREG(kind_of(path, &size)) || size)
        return false;
    for (size_t i = 0; i < count; i++) {
        Text rest = text_of(paths[i]);
        if (text_take_prefix(&rest, path) &&
            (text_take_prefix(&rest, "-") || text_take_prefix(&rest, ".")) &&
            is_digit(text_first(rest)))
            return true;
    }
    return false;
}

Profile *load_profile(const char *const *paths, size_t count, const LoadOptions *options,
                      Error *error) {
    if (count == 1)
        return load_input(paths[0], options, error);
    Builder *builder = builder_create(error);
    for (size_t i = 0; i < count && !error_is_set(error); i++) {
        if (is_empty_stem(paths[i], paths, count))
            continue;
        Profile *part = load_input(paths[i], options, error);
        if (part && !merge_input(builder, part, load_input_name(paths[i]), error))
            error_add_context(error, load_input_name(paths[i]));
        profile_free(part);
    }
    return builder_finish(builder);
}
