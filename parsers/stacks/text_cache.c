#include "parsers/stacks/text_cache.h"

#include "model/base/memory.h"

enum { MOST_ENTRIES = 1 << 20 };

struct CachedText {
    uint64_t low;
    uint32_t high, meaning_plus_one;
};

void text_cache_free(TextCache *cache) {
    free(cache->slots);
    *cache = (TextCache){0};
}

static struct CachedText *find(const TextCache *cache, uint64_t low, uint32_t high) {
    size_t mask = cache->capacity - 1;
    size_t at = (size_t)low & mask;
    while (cache->slots[at].meaning_plus_one &&
           (cache->slots[at].low != low || cache->slots[at].high != high))
        at = (at + 1) & mask;
    return &cache->slots[at];
}

uint32_t text_cache_get(const TextCache *cache, Fingerprint text) {
    return cache->capacity ? find(cache, text.low, (uint32_t)text.high)->meaning_plus_one - 1
                           : NO_ID;
}

static void grow(TextCache *cache) {
    TextCache old = *cache;
    cache->capacity = MAX(old.capacity * 2, 256);
    cache->slots = NEW(struct CachedText, cache->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].meaning_plus_one)
            *find(cache, old.slots[i].low, old.slots[i].high) = old.slots[i];
    free(old.slots);
}

void text_cache_set(TextCache *cache, Fingerprint text, uint32_t meaning) {
    if (cache->count == MOST_ENTRIES)
        text_cache_free(cache);
    if (++cache->count * 2 > cache->capacity)
        grow(cache);
    *find(cache, text.low, (uint32_t)text.high) =
        (struct CachedText){text.low, (uint32_t)text.high, meaning + 1};
}
