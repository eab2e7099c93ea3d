/* Interned strings: equal texts get equal ids, counted from 0, which is the empty string. */
#pragma once

#include "model/base/arena.h"
#include "model/base/fingerprint_map.h"
#include "model/base/memory.h"

typedef uint32_t StringId;

typedef struct {
    ARRAY(Text) texts; /* each is NUL-terminated and never moves */
    FingerprintMap index;
    Arena arena;
} StringPool;

void string_pool_init(StringPool *pool);
StringId string_pool_intern(StringPool *pool, Text text);
/* NO_ID when the text was never interned. */
StringId string_pool_find(const StringPool *pool, Text text);
void string_pool_free(StringPool *pool);

static inline Text string_pool_text(const StringPool *pool, StringId id) {
    return pool->texts.items[id];
}
