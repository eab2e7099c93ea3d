/* A hash index over items that live in the caller's array. All zeroes is an empty index.
 *
 *     IdProbe probe = id_index_probe(&index, hash);
 *     for (uint32_t id; (id = id_index_next(&index, &probe)) != NO_ID;)
 *         if (equal(items[id], wanted))
 *             return id;
 *     id_index_insert(&index, &probe, new_id);
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define NO_ID UINT32_MAX

typedef struct {
    struct IdSlot {
        uint32_t hash, id_plus_one;
    } * slots;
    size_t count, capacity;
} IdIndex;

typedef struct {
    size_t at;
    uint32_t hash;
} IdProbe;

static inline IdProbe id_index_probe(const IdIndex *index, uint64_t hash) {
    return (IdProbe){(uint32_t)hash & (index->capacity - 1), (uint32_t)hash};
}

/* Where a probe with this hash would start, for __builtin_prefetch. May be NULL. */
static inline const void *id_index_place(const IdIndex *index, uint64_t hash) {
    return index->capacity ? &index->slots[id_index_probe(index, hash).at] : NULL;
}

/* The next id stored under the probe's hash, or NO_ID. */
static inline uint32_t id_index_next(const IdIndex *index, IdProbe *probe) {
    while (index->capacity && index->slots[probe->at].id_plus_one) {
        struct IdSlot slot = index->slots[probe->at];
        probe->at = (probe->at + 1) & (index->capacity - 1);
        if (slot.hash == probe->hash)
            return slot.id_plus_one - 1;
    }
    return NO_ID;
}

void id_index_insert(IdIndex *index, const IdProbe *probe, uint32_t id);
/* Makes room for this many ids in all. */
void id_index_reserve(IdIndex *index, size_t count);
void id_index_free(IdIndex *index);

/* An array of `count` ids, all NO_ID. */
uint32_t *ids_new(size_t count);
