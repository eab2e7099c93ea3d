#include "model/base/string_pool.h"

void string_pool_init(StringPool *pool) {
    *pool = (StringPool){0};
    ARRAY_PUSH(pool->texts, text_of(""));
}

StringId string_pool_find(const StringPool *pool, Text text) {
    return text.length ? fingerprint_map_get(&pool->index, hash_fingerprint(text, text_of(""))) : 0;
}

StringId string_pool_intern(StringPool *pool, Text text) {
    if (!text.length)
        return 0;
    Fingerprint fingerprint = hash_fingerprint(text, text_of(""));
    StringId id = fingerprint_map_get(&pool->index, fingerprint);
    if (id == NO_ID) {
        id = (StringId)pool->texts.count;
        ARRAY_PUSH(pool->texts, (Text){arena_copy(&pool->arena, text), text.length});
        fingerprint_map_set(&pool->index, fingerprint, id);
    }
    return id;
}

void string_pool_free(StringPool *pool) {
    ARRAY_FREE(pool->texts);
    fingerprint_map_free(&pool->index);
    arena_free(&pool->arena);
}
