/* Says on standard error, as the program ends, how many threads it started. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

static atomic_int started;

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument) {
    __typeof__(pthread_create) *create = dlsym(RTLD_NEXT, "pthread_create");
    started++;
    return create(thread, attributes, run, argument);
}

__attribute__((destructor)) static void report(void) {
    fprintf(stderr, "threads started: %d\n", started);
}
