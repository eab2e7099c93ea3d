#include "model/base/id_map.h"

#include "model/base/memory.h"

enum { LEAST_DIRECT = 64, DIRECT_PER_ENTRY = 8 };

/* The hash is one to one, so different keys never get the same fingerprint. */
static Fingerprint mixed(uint64_t key) {
    return (Fingerprint){hash_pair(0, key), 0};
}

uint32_t id_map_get(const IdMap *map, uint64_t key) {
    if (key < map->direct_count && map->direct[key] != NO_ID)
        return map->direct[key];
    return fingerprint_map_get(&map->hashed, mixed(key));
}

const void *id_map_place(const IdMap *map, uint64_t key) {
    return key < map->direct_count ? &map->direct[key]
                                   : fingerprint_map_place(&map->hashed, mixed(key));
}

/* Grows `direct` to hold the key, but only in proportion to the number of entries, so that a huge
 * key in the input cannot force a huge array. */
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

/* A key that is in `hashed` stays there, even once `direct` has grown to cover it. */
static void store(IdMap *map, uint64_t key, uint32_t id) {
    if (fingerprint_map_get(&map->hashed, mixed(key)) == NO_ID && make_direct(map, key))
        map->direct[key] = id;
    else
        fingerprint_map_set(&map->hashed, mixed(key), id);
}

void id_map_set(IdMap *map, uint64_t key, uint32_t id) {
    map->count += id_map_get(map, key) == NO_ID;
    store(map, key, id);
}

uint32_t id_map_number(IdMap *map, uint64_t key) {
    uint32_t id = id_map_get(map, key);
    if (id == NO_ID) {
        id = (uint32_t)map->count++;
        store(map, key, id);
    }
    return id;
}

void id_map_free(IdMap *map) {
    fingerprint_map_free(&map->hashed);
    free(map->direct);
    *map = (IdMap){0};
}
