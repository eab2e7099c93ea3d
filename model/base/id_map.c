#include "model/base/id_map.h"

#include "model/base/hash.h"
#include "model/base/memory.h"

enum { LEAST_DIRECT = 64, DIRECT_PER_ENTRY = 8 };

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

uint32_t id_map_get(const IdMap *map, uint64_t key) {
    if (key < map->direct_count && map->direct[key] != NO_ID)
        return map->direct[key];
    if (!map->capacity)
        return NO_ID;
    const struct IdMapSlot *slot = find(map, key);
    return slot->used ? slot->id : NO_ID;
}

/* The array grows only in proportion to the entries, whatever keys the input chooses. */
static bool make_direct(IdMap *map, uint64_t key) {
    if (key < map->direct_count)
        return true;
    if (key >= DIRECT_PER_ENTRY * map->count + LEAST_DIRECT)
        return false;
    size_t count = 2 * (size_t)key + 1;
    map->direct = memory_resize(map->direct, count, sizeof *map->direct);
    memset(map->direct + map->direct_count, 0xff,
           (count - map->direct_count) * sizeof *map->direct);
    map->direct_count = count;
    return true;
}

static uint32_t *find_or_add(IdMap *map, uint64_t key) {
    if (key < map->direct_count && map->direct[key] != NO_ID)
        return &map->direct[key];
    struct IdMapSlot *slot = map->capacity ? find(map, key) : NULL;
    if (slot && slot->used)
        return &slot->id;
    uint32_t number = (uint32_t)map->count++;
    if (make_direct(map, key)) {
        map->direct[key] = number;
        return &map->direct[key];
    }
    if (++map->hashed * 3 > map->capacity * 2 || !slot) {
        grow(map);
        slot = find(map, key);
    }
    *slot = (struct IdMapSlot){key, number, true};
    return &slot->id;
}

void id_map_set(IdMap *map, uint64_t key, uint32_t id) {
    *find_or_add(map, key) = id;
}

uint32_t id_map_number(IdMap *map, uint64_t key) {
    return *find_or_add(map, key);
}

void id_map_free(IdMap *map) {
    free(map->slots);
    free(map->direct);
    *map = (IdMap){0};
}
