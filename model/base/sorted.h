/* Searches arrays that are sorted by a uint64_t field, such as an address. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline size_t sorted_count_up_to(const void *items, size_t count, size_t size, size_t offset,
                                        uint64_t key) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        uint64_t value = 0;
        memcpy(&value, (const char *)items + middle * size + offset, sizeof value);
        if (value <= key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* How many items have at most `key` in that field. */
#define ARRAY_COUNT_UP_TO(array, field, key)                                                       \
    sorted_count_up_to((array).items, (array).count, sizeof *(array).items,                        \
                       offsetof(__typeof__(*(array).items), field), (key))
