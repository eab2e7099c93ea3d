#include "model/base/id_index.h"

#include "model/base/memory.h"

#include <stdbool.h>
#include <string.h>

static void place(IdIndex *index, struct IdSlot slot) {
    size_t mask = index->capacity - 1;
    size_t at = slot.hash & mask;
    while (index->slots[at].id_plus_one)
        at = (at + 1) & mask;
    index->slots[at] = slot;
}

static bool is_crowded(const IdIndex *index, size_t count) {
    return count * 3 > index->capacity * 2;
}

static void grow(IdIndex *index, size_t count) {
    IdIndex old = *index;
    index->capacity = MAX(old.capacity, 16);
    while (is_crowded(index, count))
        index->capacity *= 2;
    index->slots = NEW(struct IdSlot, index->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].id_plus_one)
            place(index, old.slots[i]);
    free(old.slots);
}

void id_index_reserve(IdIndex *index, size_t count) {
    if (is_crowded(index, count))
        grow(index, count);
}

void id_index_insert(IdIndex *index, const IdProbe *probe, uint32_t id) {
    id_index_reserve(index, ++index->count);
    place(index, (struct IdSlot){probe->hash, id + 1});
}

void id_index_free(IdIndex *index) {
    free(index->slots);
    *index = (IdIndex){0};
}

uint32_t *ids_new(size_t count) {
    return memset(memory_resize(NULL, count, sizeof(uint32_t)), 0xff, count * sizeof(uint32_t));
}
