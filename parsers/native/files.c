#include "parsers/native/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

int regular_file_open(const char *path) {
    /* Merely opening a device can act on it, so look first; the path may change, so look again. */
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return -1;
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor >= 0 && (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))) {
        close(descriptor);
        return -1;
    }
    return descriptor;
}

bool regular_file_read(const char *path, Buffer *out) {
    buffer_clear(out);
    int descriptor = regular_file_open(path);
    if (descriptor < 0)
        return false;
    char block[1 << 16];
    ssize_t length;
    while ((length = TEMP_FAILURE_RETRY(read(descriptor, block, sizeof block))) > 0)
        buffer_add(out, (Text){block, (size_t)length});
    close(descriptor);
    return length == 0;
}
