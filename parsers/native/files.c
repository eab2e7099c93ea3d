#include "parsers/native/files.h"

#include "model/base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

int regular_file_open(const char *path) {
    /* Opening a device can have side effects, so check the type first. Check again after opening,
     * since the path may have changed. */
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
    do {
        length = read(descriptor, block, sizeof block);
        if (length > 0)
            buffer_add(out, (Text){block, (size_t)length});
    } while (length > 0 || (length < 0 && errno == EINTR));
    close(descriptor);
    return length == 0;
}

void file_stamps_add(FileStamps *stamps, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0)
        ARRAY_PUSH(*stamps, (FileStamp){memory_copy_string(path), status});
}

static bool is_still_there(const FileStamp *stamp, struct stat *now) {
    return stamp->path && stat(stamp->path, now) == 0 && now->st_dev == stamp->status.st_dev &&
           now->st_ino == stamp->status.st_ino;
}

static bool was_written(const struct stat *then, const struct stat *now) {
    return now->st_size != then->st_size || now->st_mtim.tv_sec != then->st_mtim.tv_sec ||
           now->st_mtim.tv_nsec != then->st_mtim.tv_nsec;
}

bool file_stamp_holds(const FileStamp *stamp) {
    struct stat now;
    return is_still_there(stamp, &now) && !was_written(&stamp->status, &now);
}

bool file_stamps_any_overwritten(const FileStamps *stamps) {
    struct stat now;
    ARRAY_EACH (stamp, *stamps)
        if (is_still_there(stamp, &now) && was_written(&stamp->status, &now))
            return true;
    return false;
}

void file_stamps_free(FileStamps *stamps) {
    ARRAY_EACH (stamp, *stamps)
        free(stamp->path);
    ARRAY_FREE(*stamps);
}

bool file_is_newer(const char *path, const char *than) {
    struct stat first;
    struct stat second;
    return stat(path, &first) == 0 && stat(than, &second) == 0 && first.st_mtime > second.st_mtime;
}

uint64_t file_version(const struct stat *status) {
    uint64_t changed =
        hash_pair((uint64_t)status->st_ctim.tv_sec, (uint64_t)status->st_ctim.tv_nsec);
    return hash_pair(hash_pair(status->st_dev, status->st_ino),
                     hash_pair(changed, (uint64_t)status->st_size));
}
