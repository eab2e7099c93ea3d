/* What is called from each place in one function, such as a line or an instruction. */
#pragma once

#include "model/costs/analysis.h"
#include "model/trees/tree.h"

typedef struct {
    uint32_t place;     /* NO_ID for a frame outside the function */
    FunctionId inlined; /* whose code the frame is, if that has no frame of its own; or NO_ID */
} FramePlace;

/* All zeroes is none. */
typedef struct {
    ARRAY(struct PlaceCall) calls;
    IdMap call_of_ends, first_call_of_place;
} PlaceCalls;

/* `places` is by frame. Returns the tallies of the `count` places, to be freed. */
Tally *place_calls_find(PlaceCalls *calls, const Analysis *analysis, FunctionId function,
                        const FramePlace *places, uint32_t count);
void place_calls_free(PlaceCalls *calls);

bool place_calls_any(const PlaceCalls *calls, uint32_t place);
/* The inclusive cost of them all. */
Figure place_calls_total(const PlaceCalls *calls, uint32_t place);
/* Gives the node, whose `row` is a place, a child for each function that is called there. */
void place_calls_list(const PlaceCalls *calls, const Analysis *analysis, Tree *tree, Node *node);
