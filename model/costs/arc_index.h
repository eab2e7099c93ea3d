/* The arcs between the rows of one grouping. */
#pragma once

#include "model/base/graph.h"
#include "model/costs/tally.h"

typedef struct {
    Edges edges;        /* between rows; arcs with the same ends are added together */
    ARRAY(Costs) costs; /* by edge */
    Buckets leaving, entering;
    uint32_t *component; /* by row: equal for the rows of one cycle */
    Figure *throughput;  /* by row: its total or, if that is unknown, a lower bound from its arcs */
} ArcIndex;

/* With `fold`, arcs from a row to itself are left out. */
ArcIndex *arc_index_create(const Selection *selection, const Grouping *grouping, const Tally *rows,
                           bool fold);
void arc_index_free(ArcIndex *index);

/* One arc, as the file gives it. */
Costs arc_costs(const Selection *selection, ArcId arc);
