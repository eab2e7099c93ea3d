/* How far a long job has come, and whether the user gave up on it. Shared between threads.
 * Every function accepts NULL, for a job that nobody watches. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    _Atomic uint64_t done, expected; /* `expected` is 0 while the job's size is unknown */
    atomic_bool cancelled;
    /* Called at each step, so that a job on the UI thread can show progress and be cancelled. */
    void (*on_step)(void *watcher);
    void *watcher;
} Progress;

static inline bool progress_cancelled(const Progress *progress) {
    return progress && progress->cancelled;
}

static inline void progress_expect(Progress *progress, uint64_t more) {
    if (progress)
        progress->expected += more;
}

/* Returns false once the job is cancelled. */
static inline bool progress_step(Progress *progress, uint64_t done) {
    if (!progress)
        return true;
    progress->done += done;
    if (progress->on_step)
        progress->on_step(progress->watcher);
    return !progress->cancelled;
}
