#include "model/base/memory.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Global because any thread can run out of memory, at any depth. */
static void (*_Atomic exhaustion_clean_up)(void);

void memory_on_exhaustion(void (*clean_up)(void)) {
    exhaustion_clean_up = clean_up;
}

void memory_exhausted(void) {
    static atomic_flag reported = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&reported))
        pause();
    void (*clean_up)(void) = exhaustion_clean_up;
    if (clean_up)
        clean_up();
    fputs("proftui: out of memory; open a shorter recording or raise the memory limit\n", stderr);
    _exit(1);
}

void *memory_new(size_t count, size_t size) {
    void *block = calloc(MAX(count, 1), MAX(size, 1));
    if (!block)
        memory_exhausted();
    return block;
}

void *memory_resize(void *block, size_t count, size_t size) {
    void *resized = reallocarray(block, MAX(count, 1), MAX(size, 1));
    if (!resized)
        memory_exhausted();
    return resized;
}

char *memory_copy_string(const char *string) {
    if (!string)
        return NULL;
    size_t size = strlen(string) + 1;
    return memcpy(memory_new(size, 1), string, size);
}

void *array_grow(void *items, size_t *capacity, size_t wanted, size_t size) {
    *capacity = MAX(wanted, *capacity + *capacity / 2 + 8);
    return memory_resize(items, *capacity, size);
}
