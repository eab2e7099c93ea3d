#include "parsers/load/parallel.h"

#include "model/base/memory.h"

#include <pthread.h>
#include <sched.h>

enum { PARTS_PER_THREAD = 3 };

typedef struct {
    const ParallelWork *work;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    void **ready; /* a ring of the parts that await merging */
    size_t ring_size;
    size_t merged, begun, end;
} Queue;

size_t parallel_jobs(size_t jobs) {
    if (jobs)
        return jobs;
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

/* This and merge_next are called with the lock held, and release it while they work. */
static void parse_next_or_wait(Queue *queue) {
    if (queue->begun == queue->end || queue->begun - queue->merged == queue->ring_size) {
        pthread_cond_wait(&queue->changed, &queue->lock);
        return;
    }
    size_t index = queue->begun++;
    pthread_mutex_unlock(&queue->lock);
    void *part = queue->work->parse(queue->work->context, index);
    pthread_mutex_lock(&queue->lock);
    queue->ready[index % queue->ring_size] = part;
    pthread_cond_broadcast(&queue->changed);
}

static bool merge_next(Queue *queue) {
    size_t index = queue->merged;
    void *part = queue->ready[index % queue->ring_size];
    if (!part)
        return false;
    queue->ready[index % queue->ring_size] = NULL;
    pthread_mutex_unlock(&queue->lock);
    bool proceed = queue->work->merge(queue->work->context, index, part);
    pthread_mutex_lock(&queue->lock);
    queue->merged++;
    if (!proceed)
        queue->end = queue->begun;
    pthread_cond_broadcast(&queue->changed);
    return true;
}

static void *run_worker(void *context) {
    Queue *queue = context;
    pthread_mutex_lock(&queue->lock);
    while (queue->begun < queue->end)
        parse_next_or_wait(queue);
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

void parallel_run(const ParallelWork *work) {
    size_t jobs = parallel_jobs(work->jobs);
    jobs = MIN(jobs, MAX(work->parts, 1));
    Queue queue = {
        .work = work,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .ready = NEW(void *, PARTS_PER_THREAD *jobs),
        .ring_size = PARTS_PER_THREAD * jobs,
        .end = work->parts,
    };
    pthread_t *workers = NEW(pthread_t, jobs);
    size_t started = 0;
    /* The caller parses too, so the work gets done even if no thread can start. */
    while (started + 1 < jobs && pthread_create(&workers[started], NULL, run_worker, &queue) == 0)
        started++;
    pthread_mutex_lock(&queue.lock);
    while (queue.merged < queue.end)
        if (!merge_next(&queue))
            parse_next_or_wait(&queue);
    pthread_mutex_unlock(&queue.lock);
    for (size_t i = 0; i < started; i++)
        pthread_join(workers[i], NULL);
    pthread_cond_destroy(&queue.changed);
    pthread_mutex_destroy(&queue.lock);
    free(workers);
    free((void *)queue.ready);
}
