#include "model/base/fingerprint_map.h"

#include "model/base/memory.h"

struct FingerprintSlot {
    uint64_t low;
    uint32_t high; /* odd, so that 0 marks a free slot */
    uint32_t id;
};

typedef struct FingerprintSlot Slot;

void fingerprint_map_free(FingerprintMap *map) {
    free(map->slots);
    *map = (FingerprintMap){0};
}

static Slot slot_for(Fingerprint key, uint32_t id) {
    return (Slot){key.low, (uint32_t)key.high | 1, id};
}

/* The slot with that key, or the free one where it belongs. */
static Slot *find(const FingerprintMap *map, Slot wanted) {
    size_t mask = map->capacity - 1;
    size_t at = (size_t)wanted.low & mask;
    while (map->slots[at].high &&
           (map->slots[at].low != wanted.low || map->slots[at].high != wanted.high))
        at = (at + 1) & mask;
    return &map->slots[at];
}

uint32_t fingerprint_map_get(const FingerprintMap *map, Fingerprint key) {
    const Slot *slot = map->capacity ? find(map, slot_for(key, 0)) : NULL;
    return slot && slot->high ? slot->id : NO_ID;
}

const void *fingerprint_map_place(const FingerprintMap *map, Fingerprint key) {
    return map->capacity ? &map->slots[key.low & (map->capacity - 1)] : NULL;
}

static void grow(FingerprintMap *map) {
    FingerprintMap old = *map;
    map->capacity = MAX(old.capacity * 2, 16);
    map->slots = NEW(Slot, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].high)
            *find(map, old.slots[i]) = old.slots[i];
    free(old.slots);
}

void fingerprint_map_set(FingerprintMap *map, Fingerprint key, uint32_t id) {
    if ((map->count + 1) * 3 > map->capacity * 2)
        grow(map);
    Slot *slot = find(map, slot_for(key, id));
    map->count += !slot->high;
    *slot = slot_for(key, id);
}
