/* Seeded randomness, so that a failing property test fails again. */
#pragma once

#include "model/base/hash.h"

typedef struct {
    uint64_t seed, draws;
} Random;

static inline uint32_t random_below(Random *random, size_t bound) {
    return (uint32_t)(hash_pair(random->seed, random->draws++) % bound);
}
