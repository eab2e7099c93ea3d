/* Many small allocations that never move and are freed together. All zeroes is an empty arena. */
#pragma once

#include "model/base/text.h"

typedef struct {
    struct ArenaBlock *newest;
    char *next;
    size_t room;
} Arena;

/* Zeroed and aligned for pointers, doubles and 64-bit integers. */
void *arena_new(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
/* A NUL-terminated copy. */
const char *arena_copy(Arena *arena, Text text) __attribute__((returns_nonnull));
void arena_free(Arena *arena);

#define ARENA_NEW(arena, type, count) ((type *)arena_new((arena), (count), sizeof(type)))
