/* Cost by translation unit, which is a build's thread. Each array is by row of GROUP_UNIT. */
#pragma once

#include "model/costs/analysis.h"
#include "model/trees/tree.h"

#define FIGURE_FRONT_END "front_end"
#define FIGURE_BACK_END "back_end"
#define END_FIGURES                                                                                \
    {.name = FIGURE_FRONT_END, .unit = UNIT_SECONDS, .sorts_as = SORT_FRONT}, {                    \
        .name = FIGURE_BACK_END, .unit = UNIT_SECONDS, .sorts_as = SORT_BACK                       \
    }

typedef struct {
    Figure front, back;
} Ends;

/* DIRECTLY leaves out the frames that lie below one with another key. */
typedef enum { AT_ANY_DEPTH, DIRECTLY } Reach;

/* Free each result. */
/* By row of any grouping of units. In a recording they are its compilers', whatever the metric. */
Ends *units_ends(const Analysis *analysis, const Grouping *units);
/* The cost in and below the frames that have the key. */
Tally *units_under(const Analysis *analysis, const uint32_t *key_of_frame, uint32_t key,
                   Reach reach);

/* Adds front-end and back-end figures to a tree of the analysis' rows, which must be units. */
void units_add_ends(Tree *tree, const Analysis *analysis);

/* By node of the call tree: the outermost node at or above it whose frame has the key, or 0. */
uint32_t *outermost_with_key(const CallTree *tree, const uint32_t *key_of_frame, uint32_t key);
