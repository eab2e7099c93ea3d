#include "parsers/load/load.h"

#include "model/profile/merge.h"
#include "parsers/formats/trace/trace_clang.h"
#include "parsers/load/directory.h"
#include "parsers/load/read.h"
#include "parsers/load/split.h"
#include "parsers/load/tools.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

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

bool load_file_starts_with(const char *path, const char *signature) {
    char start[16];
    int file = S_ISREG(kind_of(path, &(uint64_t){0})) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return false;
    ssize_t count = read(file, start, sizeof start);
    close(file);
    return text_starts_with((Text){start, (size_t)MAX(count, 0)}, signature);
}

bool load_is_program(const char *path) {
    return load_file_starts_with(path, "\177ELF");
}

static Profile *load_file(const char *path, uint64_t size, const LoadOptions *options,
                          Error *error) {
    Input *input = input_open(path, options->progress, error);
    if (!input)
        return NULL;
    const char *undecoded = NULL;
    ReadOptions read = {
        .detection = detect_format(input, options->format, error),
        .unit = read_unit_name(text_base_name(text_of(load_input_name(path)))),
        .resolving = options->resolving,
        .undecoded = &undecoded,
    };
    bool is_gmon = read.detection.format == &GMON_FORMAT && load_file_starts_with(path, "gmon");
    Profile *profile = read_in_parts(path, size, input_peek(input, 1), &read, options);
    if (!profile)
        profile =
            is_gmon ? load_through_gprof(path, options, error) : read_detected(input, &read, error);
    input_close(input);
    /* perf opens the file itself, in either byte order, but not through gzip or a used pipe. */
    if (!undecoded ||
        !(load_file_starts_with(path, "PERFILE2") || load_file_starts_with(path, "2ELIFREP")))
        return profile;
    *error = (Error){0};
    return load_through_perf(path, undecoded, options, error);
}

static Profile *load_input(const char *path, const LoadOptions *options, Error *error) {
    uint64_t size = 0;
    mode_t kind = kind_of(path, &size);
    Profile *profile = NULL;
    progress_expect(options->progress, size);
    if (load_is_program(path))
        error_set(error,
                  "it is a program; name the gmon.out that it wrote too, or record it with perf");
    else if (!S_ISDIR(kind))
        profile = load_file(path, size, options, error);
    else if (is_perf_directory(path))
        profile = load_through_perf(path, "directory recordings", options, error);
    else
        profile = load_directory(path, options, error);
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
