/* A map from fingerprints to ids, where a lookup costs one cache miss. It keeps 95 bits of each:
 * among those of 100 million texts, the chance that two are equal is about 1e-13.
 * All zeroes is an empty map. */
#pragma once

#include "model/base/hash.h"
#include "model/base/id_index.h"

typedef struct {
    struct FingerprintSlot *slots;
    size_t count, capacity;
} FingerprintMap;

void fingerprint_map_free(FingerprintMap *map);

/* NO_ID when the key is absent. */
uint32_t fingerprint_map_get(const FingerprintMap *map, Fingerprint key);
/* Where a lookup of the key would start, for __builtin_prefetch. May be NULL. */
const void *fingerprint_map_place(const FingerprintMap *map, Fingerprint key);
void fingerprint_map_set(FingerprintMap *map, Fingerprint key, uint32_t id);
