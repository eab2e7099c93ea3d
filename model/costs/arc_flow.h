/* Inclusive cost from arcs: a key's self cost plus the cost of its outgoing arcs. That is exact
 * unless the key is in a cycle, where some cost would be counted twice. */
#pragma once

#include "model/costs/tally.h"

/* In `key_of_function`, marks a function whose frames have different keys. */
#define SPLIT (NO_ID - 1)

typedef struct {
    Figure total;
    Figure cycle_total; /* of all the keys in its cycle together */
    bool in_cycle;
} Flow;

/* By key; free it. Every frame must have a key, and `tallies` must hold the self costs. */
Flow *arc_flows(const Selection *selection, Keys keys, const uint32_t *key_of_function,
                const Tally *tallies);
