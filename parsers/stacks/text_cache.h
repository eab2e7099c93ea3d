/* Remembers what pieces of input turned out to mean, so that a repeated piece costs one hash and
 * one cache miss. It keeps 96-bit fingerprints, not the texts: among the million that it holds at
 * most, the chance that two are equal is under 1e-17. All zeroes is an empty cache. */
#pragma once

#include "model/base/hash.h"
#include "model/base/id_index.h"

typedef struct {
    struct CachedText *slots;
    size_t count, capacity;
} TextCache;

void text_cache_free(TextCache *cache);

/* NO_ID when the text is new, or was forgotten to keep the cache small. */
uint32_t text_cache_get(const TextCache *cache, Fingerprint text);
void text_cache_set(TextCache *cache, Fingerprint text, uint32_t meaning);
