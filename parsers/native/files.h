/* Opens the files that a recording names. Anything may stand at such a path by now. */
#pragma once

#include "model/base/buffer.h"

/* A descriptor, or -1 unless the path is a readable regular file. Never blocks. */
int regular_file_open(const char *path);
/* Replaces `out` with the whole file, which may be one under /proc. */
bool regular_file_read(const char *path, Buffer *out);
