/* Remembers what pieces of input turned out to mean, so that a repeated piece costs one hash. */
#pragma once

#include "model/base/string_pool.h"

typedef struct {
    StringPool texts;
    ARRAY(uint32_t) meanings;
    size_t bytes;
} TextCache;

void text_cache_init(TextCache *cache);
void text_cache_free(TextCache *cache);

/* NO_ID when the text is new, or was forgotten to keep the cache small. */
uint32_t text_cache_get(const TextCache *cache, Text text);
void text_cache_set(TextCache *cache, Text text, uint32_t meaning);
