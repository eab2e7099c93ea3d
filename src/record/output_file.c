#include "src/record/output_file.h"

#include "parsers/formats/table.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PROBED_BYTES = 64 };

/* Command lines can hold secrets, so only the owner may read it. */
static int create(const Buffer *path) {
    return open(buffer_string(path), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
}

/* These functions set `path` to the file that they create. */
static int create_temporary(Buffer *path) {
    const char *directory = getenv("TMPDIR");
    buffer_clear(path);
    buffer_printf(path, "%s/proftui-XXXXXX.rec", text_of(directory).length ? directory : P_tmpdir);
    return mkostemps(path->bytes, strlen(".rec"), O_CLOEXEC);
}

static int create_numbered(Buffer *path) {
    for (unsigned number = 1;; number++) {
        buffer_clear(path);
        buffer_printf(path, "proftui.%u.rec", number);
        int descriptor = create(path);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

static bool is_recording(const char *path) {
    Error ignored = {0};
    Input *input = input_open(path, NULL, &ignored);
    Text start = input ? text_before(input_peek(input, PROBED_BYTES), PROBED_BYTES) : text_of("");
    bool fits = format_named("recording")->probe(&(Preview){start, start}) != SCORE_NONE;
    input_close(input);
    return fits;
}

/* A pipe that nobody reads must not hold the build up, so writes to it never wait. */
static int open_existing(OutputFile *file, const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return -1;
    file->is_regular = S_ISREG(status.st_mode);
    if (!file->is_regular)
        return open(path, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (status.st_size && !is_recording(path))
        error_set(error, "%s is no recording, so it is not replaced; choose another name", path);
    if (status.st_uid != geteuid())
        error_set(error, "%s belongs to another user; choose another name", path);
    return error_is_set(error) ? -1 : open(path, O_RDWR | O_CLOEXEC);
}

bool output_file_open(OutputFile *file, const char *path, Error *error) {
    *file = (OutputFile){.descriptor = -1, .is_named = path != NULL, .is_regular = true};
    buffer_add_string(&file->path, path ? path : "in this directory");
    int descriptor = -1;
    if (path || access(".", W_OK) == 0)
        descriptor = path ? create(&file->path) : create_temporary(&file->path);
    file->is_new = descriptor >= 0;
    if (path && !file->is_new && errno == EEXIST)
        descriptor = open_existing(file, path, error);
    if (descriptor < 0)
        return error_set(error, "cannot write %s: %s; name another place with -o",
                         buffer_string(&file->path), strerror(errno));
    /* With a standard stream closed, messages would otherwise land in the file. */
    file->descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(descriptor);
    if (!file->is_regular || flock(file->descriptor, LOCK_EX | LOCK_NB) == 0 ||
        errno != EWOULDBLOCK)
        return true;
    file->is_new = false;
    return error_set(error, "another proftui is recording to %s; choose another name",
                     buffer_string(&file->path));
}

/* On success the copy's path takes the place of the file's. */
static bool copy_to(OutputFile *file, int copy, const Buffer *path) {
    if (copy < 0)
        return false;
    ssize_t count = 0;
    for (off_t offset = 0; (count = sendfile(copy, file->descriptor, &offset, INT32_MAX)) > 0;)
        continue;
    if (close(copy) != 0 || count < 0) {
        unlink(buffer_string(path));
        return false;
    }
    if (!file->is_named)
        unlink(buffer_string(&file->path));
    buffer_clear(&file->path);
    buffer_add(&file->path, buffer_text(path));
    return true;
}

void output_file_deliver(OutputFile *file) {
    bool is_there = access(buffer_string(&file->path), F_OK) == 0;
    if (!file->is_regular || (file->is_named && is_there))
        return;
    Buffer path = {0};
    buffer_add(&path, buffer_text(&file->path));
    if (!copy_to(file, file->is_named ? create(&path) : create_numbered(&path), &path) && !is_there)
        copy_to(file, create_temporary(&path), &path);
    buffer_free(&path);
}

void output_file_close(OutputFile *file, bool is_wanted) {
    if (!is_wanted && file->is_new)
        unlink(buffer_string(&file->path));
    close(file->descriptor);
}
