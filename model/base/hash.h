#pragma once

#include "model/base/text.h"

uint64_t hash_text(Text text);

typedef struct {
    uint64_t low, high;
} Fingerprint;

/* Hashes both texts together, into enough bits to use in their place. Neither may start at NULL. */
Fingerprint hash_fingerprint(Text first, Text second);

/* Depends on the order of its arguments. */
static inline uint64_t hash_pair(uint64_t first, uint64_t second) {
    uint64_t mixed = (first ^ first >> 31) * 0x9e3779b97f4a7c15U + second + 1;
    mixed = (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93U;
    return mixed ^ mixed >> 29;
}
