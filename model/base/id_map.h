/* A map from 64-bit keys to ids. All zeroes is an empty map. */
#pragma once

#include "model/base/fingerprint_map.h"

typedef struct {
    size_t count;
    /* Files mostly number things from 1, and small keys need no hashing. */
    uint32_t *direct;
    size_t direct_count;
    FingerprintMap hashed;
} IdMap;

/* NO_ID when the key is absent. */
uint32_t id_map_get(const IdMap *map, uint64_t key);
void id_map_set(IdMap *map, uint64_t key, uint32_t id);
/* The key's id. A new key gets the next one: 0, 1, 2 and so on. */
uint32_t id_map_number(IdMap *map, uint64_t key);
/* Where a lookup of the key would start, for __builtin_prefetch. May be NULL. */
const void *id_map_place(const IdMap *map, uint64_t key);
void id_map_free(IdMap *map);

static inline uint64_t id_pair(uint32_t first, uint32_t second) {
    return (uint64_t)first << 32 | second;
}
