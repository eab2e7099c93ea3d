/* Finds files anywhere under a directory. */
#pragma once

#include "model/base/error.h"
#include "model/base/memory.h"
#include "model/base/progress.h"

typedef struct {
    char *path; /* starts with the directory's, as it was given */
    uint64_t size;
} FoundFile;

typedef struct {
    ARRAY(FoundFile) files;    /* in the order of their paths' bytes */
    size_t closed_directories; /* those below the top that could not be listed */
} FileSearch;

/* Finds regular files whose names are `wanted`. Links are followed, but each file is found once,
 * by a path without links if it has one. Fails if the top cannot be listed, or on cancelling. */
FileSearch file_search(const char *directory, bool (*wanted)(Text name), const Progress *progress,
                       Error *error);
void file_search_free(FileSearch *search);
