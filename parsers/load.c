#include "parsers/load.h"

#include "model/profile/merge.h"
#include "parsers/directory.h"
#include "parsers/json/trace_clang.h"
#include "parsers/read.h"

#include <sys/stat.h>

const char *load_input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static Profile *load_file(const char *path, const LoadOptions *options, Error *error) {
    Input *input = input_open(path, options->progress, error);
    if (!input)
        return NULL;
    ReadOptions read = {
        .detection = detect_format(input, options->format, error),
        .resolving = options->resolving,
        .unit = read_unit_name(text_base_name(text_of(load_input_name(path)))),
    };
    Profile *profile = read_detected(input, &read, error);
    input_close(input);
    return profile;
}

static Profile *load_input(const char *path, const LoadOptions *options, Error *error) {
    struct stat status;
    bool exists = strcmp(path, "-") != 0 && stat(path, &status) == 0;
    if (exists && S_ISREG(status.st_mode))
        progress_expect(options->progress, (uint64_t)status.st_size);
    Profile *profile = exists && S_ISDIR(status.st_mode) ? load_directory(path, options, error)
                                                         : load_file(path, options, error);
    if (!profile)
        error_add_context(error, load_input_name(path));
    return profile;
}

Profile *load_profile(const char *const *paths, size_t count, const LoadOptions *options,
                      Error *error) {
    if (count == 1)
        return load_input(paths[0], options, error);
    Builder *builder = builder_create(error);
    for (size_t i = 0; i < count && !error_is_set(error); i++) {
        Profile *part = load_input(paths[i], options, error);
        if (part)
            clang_lift_note(builder, part);
        if (part && !merge_input(builder, part, load_input_name(paths[i]), error))
            error_add_context(error, load_input_name(paths[i]));
        profile_free(part);
    }
    return builder_finish(builder);
}
