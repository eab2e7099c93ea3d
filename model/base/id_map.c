#include "model/base/id_map.h"

#include "model/base/hash.h"
#include "model/base/memory.h"

struct IdMapSlot {
    uint64_t key;
    uint32_t id;
    bool used;
};

static struct IdMapSlot *find(const IdMap *map, uint64_t key) {
    size_t mask = map->capacity - 1;
    size_t at = (size_t)hash_pair(0, key) & mask;
    while (map->slots[at].used && map->slots[at].key != key)
        at = (at + 1) & mask;
    return &map->slots[at];
}

static void grow(IdMap *map) {
    IdMap old = *map;
    map->capacity = MAX(old.capacity * 2, 16);
    map->slots = NEW(struct IdMapSlot, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].used)
            *find(map, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

static struct IdMapSlot *find_or_add(IdMap *map, uint64_t key) {
    if ((map->count + 1) * 3 > map->capacity * 2)
        grow(map);
    struct IdMapSlot *slot = find(map, key);
    if (!slot->used)
        *slot = (struct IdMapSlot){key, (uint32_t)map->count++, true};
    return slot;
}

uint32_t id_map_get(const IdMap *map, uint64_t key) {
    if (!map->capacity)
        return NO_ID;
    const struct IdMapSlot *slot = find(map, key);
    return slot->used ? slot->id : NO_ID;
}

void id_map_set(IdMap *map, uint64_t key, uint32_t id) {
    find_or_add(map, key)->id = id;
}

uint32_t id_map_number(IdMap *map, uint64_t key) {
    return find_or_add(map, key)->id;
}

void id_map_free(IdMap *map) {
    free(map->slots);
    *map = (IdMap){0};
}
