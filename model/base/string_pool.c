#include "model/base/string_pool.h"

#include "model/base/hash.h"

void string_pool_init(StringPool *pool) {
    *pool = (StringPool){0};
    ARRAY_PUSH(pool->texts, text_of(""));
}

static StringId search(const StringPool *pool, Text text, IdProbe *probe) {
    if (!text.length)
        return 0;
    *probe = id_index_probe(&pool->index, hash_text(text));
    StringId id = 0;
    do
        id = id_index_next(&pool->index, probe);
    while (id != NO_ID && !text_equal(pool->texts.items[id], text));
    return id;
}

StringId string_pool_find(const StringPool *pool, Text text) {
    IdProbe probe = {0};
    return search(pool, text, &probe);
}

StringId string_pool_intern(StringPool *pool, Text text) {
    IdProbe probe = {0};
    StringId id = search(pool, text, &probe);
    if (id == NO_ID) {
        id = (StringId)pool->texts.count;
        ARRAY_PUSH(pool->texts, (Text){arena_copy(&pool->arena, text), text.length});
        id_index_insert(&pool->index, &probe, id);
    }
    return id;
}

void string_pool_free(StringPool *pool) {
    ARRAY_FREE(pool->texts);
    id_index_free(&pool->index);
    arena_free(&pool->arena);
}
