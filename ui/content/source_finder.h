/* Finds and reads source files that may have been built on another machine. */
#pragma once

#include "model/base/buffer.h"
#include "model/base/memory.h"

#include <time.h>

typedef ARRAY(const char *) PathList;

typedef struct {
    PathList directories; /* --source-path */
    PathList mappings;    /* --map-path, each OLD=NEW */
    const char *input;    /* the profile's path, beside which its sources may lie; or NULL */
    const char *base;     /* where the profile says that its relative paths start; or NULL */
    time_t recorded;      /* when the profile was written, or 0 */
} SourcePaths;

/* Replaces `found` with the absolute path of a regular file, which can never pass for an option. */
bool source_find(const SourcePaths *paths, const char *recorded, Buffer *found);
/* False for anything but a regular file of a source's size. */
bool source_read(const char *path, Buffer *content);
/* When a regular file was last changed, or 0. */
time_t source_changed_at(const char *path);
