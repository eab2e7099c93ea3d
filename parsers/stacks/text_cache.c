#include "parsers/stacks/text_cache.h"

enum { MOST_BYTES = 8 << 20, BYTES_PER_ENTRY = 40 };

void text_cache_init(TextCache *cache) {
    *cache = (TextCache){0};
    string_pool_init(&cache->texts);
}

void text_cache_free(TextCache *cache) {
    string_pool_free(&cache->texts);
    ARRAY_FREE(cache->meanings);
}

uint32_t text_cache_get(const TextCache *cache, Text text) {
    StringId id = string_pool_find(&cache->texts, text);
    return id < cache->meanings.count ? cache->meanings.items[id] : NO_ID;
}

void text_cache_set(TextCache *cache, Text text, uint32_t meaning) {
    if (cache->bytes > MOST_BYTES) {
        text_cache_free(cache);
        text_cache_init(cache);
    }
    cache->bytes += text.length + BYTES_PER_ENTRY;
    StringId id = string_pool_intern(&cache->texts, text);
    ARRAY_FILL_TO(cache->meanings, (size_t)id + 1, NO_ID);
    cache->meanings.items[id] = meaning;
}
