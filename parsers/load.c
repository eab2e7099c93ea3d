#include "parsers/load.h"

#include "model/profile/merge.h"
#include "parsers/read.h"

#include <sys/stat.h>

const char *load_input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static Profile *load_file(const char *path, const LoadOptions *options, Error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
        progress_expect(options->progress, (uint64_t)status.st_size);
    Input *input = input_open(path, options->progress, error);
    Profile *profile = input ? read_profile(input, options->format, error) : NULL;
    input_close(input);
    if (!profile)
        error_add_context(error, load_input_name(path));
    return profile;
}

Profile *load_profile(const char *const *paths, size_t count, const LoadOptions *options,
                      Error *error) {
    if (count == 1)
        return load_file(paths[0], options, error);
    Builder *builder = builder_create(error);
    for (size_t i = 0; i < count && !error_is_set(error); i++) {
        Profile *part = load_file(paths[i], options, error);
        if (part && !merge_input(builder, part, load_input_name(paths[i]), error))
            error_add_context(error, load_input_name(paths[i]));
        profile_free(part);
    }
    return builder_finish(builder);
}
