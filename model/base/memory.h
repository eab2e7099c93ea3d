/* Allocation that never returns NULL, and growable arrays. */
#pragma once

#include <stddef.h>
#include <stdlib.h>

/* Sets what runs before the process reports exhausted memory and exits with status 1. */
void memory_on_exhaustion(void (*clean_up)(void));
_Noreturn void memory_exhausted(void);

/* Zeroed room for `count` items; release it with free(). */
void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull, malloc));
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
/* NULL is copied as NULL. */
char *memory_copy_string(const char *string);

#define NEW(type, count) ((type *)memory_new((count), sizeof(type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* A growable array. All zeroes is the empty array; growing it moves its items. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

void *array_grow(void *items, size_t *capacity, size_t wanted, size_t size)
    __attribute__((returns_nonnull));

#define ARRAY_RESERVE(array, wanted)                                                               \
    ((wanted) > (array).capacity                                                                   \
         ? (void)((array).items = array_grow((array).items, &(array).capacity, (wanted),           \
                                             sizeof *(array).items))                               \
         : (void)0)
#define ARRAY_PUSH(array, ...)                                                                     \
    (ARRAY_RESERVE(array, (array).count + 1), (array).items[(array).count] = (__VA_ARGS__),        \
     (void)(array).count++)
/* Appends `filler` until the array holds `wanted` items. */
#define ARRAY_FILL_TO(array, wanted, ...)                                                          \
    while ((array).count < (wanted))                                                               \
    ARRAY_PUSH(array, __VA_ARGS__)
#define ARRAY_LAST(array) ((array).items[(array).count - 1])
#define ARRAY_FREE(array)                                                                          \
    (free((array).items), (array).items = NULL, (void)((array).count = (array).capacity = 0))
#define ARRAY_EACH(item, array)                                                                    \
    for (__typeof__(*(array).items) *item = (array).items;                                         \
         (array).count > 0 && item < (array).items + (array).count; item++)
#define ARRAY_SORT(array, compare)                                                                 \
    ((array).count > 1 ? qsort((array).items, (array).count, sizeof *(array).items, (compare))     \
                       : (void)0)

/* -1, 0 or 1, for comparison functions. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
