#include "model/base/arena.h"

#include "model/base/memory.h"

enum { FIRST_BLOCK = 4096, LARGEST_BLOCK = 1 << 20, ALIGNMENT = 8 };

struct ArenaBlock {
    struct ArenaBlock *older;
    size_t size;
};

void *arena_new(Arena *arena, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        memory_exhausted();
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->newest || bytes > arena->room) {
        size_t usual = arena->newest ? MIN(arena->newest->size * 2, LARGEST_BLOCK) : FIRST_BLOCK;
        arena->room = MAX(bytes, usual);
        struct ArenaBlock *block = memory_new(1, sizeof *block + arena->room);
        *block = (struct ArenaBlock){arena->newest, arena->room};
        arena->newest = block;
        arena->next = (char *)(block + 1);
    }
    void *start = arena->next;
    arena->next += bytes;
    arena->room -= bytes;
    return start;
}

const char *arena_copy(Arena *arena, Text text) {
    char *copy = arena_new(arena, text.length + 1, 1);
    if (text.length)
        memcpy(copy, text.start, text.length);
    return copy;
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        struct ArenaBlock *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
    *arena = (Arena){0};
}
