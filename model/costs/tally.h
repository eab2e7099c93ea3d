/* Self cost, inclusive cost and calls for any partition of the frames. */
#pragma once

#include "model/costs/call_tree.h"
#include "model/query/figure.h"

typedef struct {
    Costs costs;
    uint32_t printed_rows; /* the most report rows that were merged for one frame */
    bool present;          /* the selection holds something under this key */
} Tally;

/* With stacks, the key for frames whose costs are not needed. Using it also makes the remainder's
 * costs wrong. */
#define UNWANTED_KEY (NO_ID - 1)

/* Every frame has a key below `count`, or NO_ID to pass its self cost to its caller's key. */
typedef struct {
    const uint32_t *of_frame;
    uint32_t count;
    uint32_t remainder; /* takes the cost that reaches no other key */
} Keys;

/* Each returns an array by key, to be freed. Inclusive cost counts a key once per sample. */
Tally *tally_stacks(const Selection *selection, const CallTree *tree, Keys keys);
/* For rows and arcs. `function_totals` comes from listed_function_totals(). */
Tally *tally_listed(const Selection *selection, const Figure *function_totals, Keys keys);

/* Moves the self cost of a container phase (FUNCTION_CONTAINER) to the row for unattributed
 * time. */
void tally_unattribute(const Label *label, Tally *tally, Tally *unattributed);

/* Inclusive cost by function: as printed, or else from measured arcs. */
Figure *listed_function_totals(const Selection *selection);
