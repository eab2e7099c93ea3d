#include "src/keeping.h"

#include "parsers/formats/recording/kept.h"
#include "parsers/native/files.h"

#include <sys/stat.h>
#include <unistd.h>

/* A recording holds more than the profile made from it, so the file itself is copied. */
static bool copy_recording(const Options *options, Error *error) {
    Buffer bytes = {0};
    bool is_read =
        options->inputs.count == 1 && regular_file_read(options->inputs.items[0], &bytes);
    if (is_read)
        fwrite(bytes.bytes, 1, bytes.length, stdout);
    buffer_free(&bytes);
    return is_read ||
           error_set(error, "a recording of processes is kept as its own file; copy that");
}

bool keep_input(const Options *options, const Profile *profile, Error *error) {
    struct stat output;
    if (fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode))
        fchmod(STDOUT_FILENO, output.st_mode & S_IRWXU);
    return profile->processes.count ? copy_recording(options, error)
                                    : kept_write(profile, STDOUT_FILENO, error);
}
