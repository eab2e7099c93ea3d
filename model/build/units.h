/* Cost by translation unit, which is a build's thread. Each array is by row of GROUP_UNIT. */
#pragma once

#include "model/costs/analysis.h"

typedef struct {
    Figure front, back;
} Ends;

/* DIRECTLY leaves out the frames that lie below one with another key. */
typedef enum { AT_ANY_DEPTH, DIRECTLY } Reach;

/* Free each result. */
Ends *units_ends(const Analysis *analysis);
/* The cost in and below the frames that have the key. */
Tally *units_under(const Analysis *analysis, const uint32_t *key_of_frame, uint32_t key,
                   Reach reach);

/* By node of the call tree: the outermost node at or above it whose frame has the key, or 0. */
uint32_t *outermost_with_key(const CallTree *tree, const uint32_t *key_of_frame, uint32_t key);
