/* A map from texts to ids, where a lookup costs one hash and one cache miss. It keeps 96-bit
 * fingerprints, not the texts: among 100 million, the chance that two are equal is under 1e-13.
 * All zeroes is an empty index. */
#pragma once

#include "model/base/hash.h"
#include "model/base/id_index.h"

typedef struct {
    struct TextSlot *slots;
    size_t count, capacity;
} TextIndex;

void text_index_free(TextIndex *index);

/* NO_ID when the text is new. */
uint32_t text_index_get(const TextIndex *index, Fingerprint text);
/* The text must be new. */
void text_index_set(TextIndex *index, Fingerprint text, uint32_t id);
