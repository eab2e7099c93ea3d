#include "src/record/output_file.h"

#include "parsers/formats/table.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PROBED_BYTES = 64 };

/* Command lines can hold secrets, so only the owner may read it. */
static int create(const char *path) {
    return open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
}

static bool is_recording(const char *path) {
    Error ignored = {0};
    Input *input = input_open(path, NULL, &ignored);
    Text start = input ? text_before(input_peek(input, PROBED_BYTES), PROBED_BYTES) : text_of("");
    bool fits = format_named("recording")->probe(&(Preview){start, start}) != SCORE_NONE;
    input_close(input);
    return fits;
}

static bool open_existing(OutputFile *file, const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    file->is_regular = S_ISREG(status.st_mode);
    if (file->is_regular && status.st_size && !is_recording(path))
        return error_set(error, "%s is no recording, so it is not replaced; choose another name",
                         path);
    if (file->is_regular && status.st_uid != geteuid())
        return error_set(error, "%s belongs to another user; choose another name", path);
    file->descriptor = open(path, (file->is_regular ? O_RDWR : O_WRONLY) | O_CLOEXEC | O_NOCTTY);
    return file->descriptor >= 0;
}

bool output_file_open(OutputFile *file, const char *path, Error *error) {
    *file = (OutputFile){.is_regular = true};
    unsigned number = 0;
    do {
        buffer_clear(&file->path);
        if (path)
            buffer_add_string(&file->path, path);
        else
            buffer_printf(&file->path, "proftui.%u.rec", ++number);
        file->descriptor = create(buffer_string(&file->path));
    } while (file->descriptor < 0 && errno == EEXIST && !path);
    file->is_new = file->descriptor >= 0;
    if (!file->is_new && !(errno == EEXIST && open_existing(file, path, error)))
        return error_set(error, "cannot write %s: %s; name another place with -o",
                         buffer_string(&file->path), strerror(errno));
    /* With a standard stream closed, messages would otherwise land in the file. */
    int low = file->descriptor;
    file->descriptor = fcntl(low, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(low);
    return true;
}

/* As after "git clean -x" or "make distclean". */
static void restore(const OutputFile *file) {
    struct stat status;
    if (fstat(file->descriptor, &status) != 0 || status.st_nlink || !file->is_regular)
        return;
    int copy = create(buffer_string(&file->path));
    for (off_t offset = 0; sendfile(copy, file->descriptor, &offset, (size_t)status.st_size) > 0;)
        continue;
    close(copy);
}

void output_file_close(OutputFile *file, bool is_wanted) {
    if (is_wanted)
        restore(file);
    else if (file->is_new)
        unlink(buffer_string(&file->path));
    close(file->descriptor);
}
