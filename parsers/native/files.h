/* Opens the files that a recording names. Anything may stand at such a path by now. */
#pragma once

#include "model/base/buffer.h"
#include "model/base/memory.h"

#include <sys/stat.h>

/* A descriptor, or -1 unless the path is a readable regular file. Never blocks. */
int regular_file_open(const char *path);
/* Replaces `out` with the whole file, which may be one under /proc. */
bool regular_file_read(const char *path, Buffer *out);

/* False if either is missing. */
bool file_is_newer(const char *path, const char *than);

/* It differs for each file, and changes when the file does. */
uint64_t file_version(const struct stat *status);

typedef struct {
    char *path;
    struct stat status;
} FileStamp;

/* Files as they were when they were mapped into memory. A mapping is unaffected if its file is
 * deleted or replaced, but changes if the file is overwritten. All zeroes is an empty list. */
typedef ARRAY(FileStamp) FileStamps;

/* Whether the very same file, unchanged, still stands at its path. */
bool file_stamp_holds(const FileStamp *stamp);

void file_stamps_add(FileStamps *stamps, const char *path);
bool file_stamps_any_overwritten(const FileStamps *stamps);
void file_stamps_free(FileStamps *stamps);
