/* Parses parts on several threads and merges them in order, so that timing changes no result. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t parts;
    size_t jobs; /* the most threads to use, counting the caller's; 0 for one on each core */
    void *context;
    /* Runs on any thread, beside other calls of both functions. Never returns NULL. */
    void *(*parse)(void *context, size_t index);
    /* Runs on the caller's thread for every part that was parsed, in order, and frees it. Once it
     * returns false, no further part is begun. */
    bool (*merge)(void *context, size_t index, void *part);
} ParallelWork;

/* Only a few parts for each thread are in memory at once. */
void parallel_run(const ParallelWork *work);
/* `jobs`, or for 0 the number of cores that this process may use. */
size_t parallel_jobs(size_t jobs);
