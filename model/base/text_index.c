#include "model/base/text_index.h"

#include "model/base/memory.h"

struct TextSlot {
    uint64_t low;
    uint32_t high, id_plus_one;
};

void text_index_free(TextIndex *index) {
    free(index->slots);
    *index = (TextIndex){0};
}

static struct TextSlot *find(const TextIndex *index, uint64_t low, uint32_t high) {
    size_t mask = index->capacity - 1;
    size_t at = (size_t)low & mask;
    while (index->slots[at].id_plus_one &&
           (index->slots[at].low != low || index->slots[at].high != high))
        at = (at + 1) & mask;
    return &index->slots[at];
}

uint32_t text_index_get(const TextIndex *index, Fingerprint text) {
    return index->capacity ? find(index, text.low, (uint32_t)text.high)->id_plus_one - 1 : NO_ID;
}

static void grow(TextIndex *index) {
    TextIndex old = *index;
    index->capacity = MAX(old.capacity * 2, 256);
    index->slots = NEW(struct TextSlot, index->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].id_plus_one)
            *find(index, old.slots[i].low, old.slots[i].high) = old.slots[i];
    free(old.slots);
}

void text_index_set(TextIndex *index, Fingerprint text, uint32_t id) {
    if (++index->count * 3 > index->capacity * 2)
        grow(index);
    *find(index, text.low, (uint32_t)text.high) =
        (struct TextSlot){text.low, (uint32_t)text.high, id + 1};
}
