/* One unit's include graph at a time, and what removing each #include line would save. A line saves
 * something only if it is the only route to its header. */
#pragma once

#include "model/query/selection.h"

/* `from` and `to` index the unit's `reads`. */
typedef struct {
    uint32_t from, to;
    IncludeId include; /* NO_ID for a header that is forced on the source */
} UnitEdge;

typedef struct {
    uint32_t dominator; /* the nearest file that every way to this one passes through */
    bool has_one_way;   /* only the line in its `via` leads to it */
    /* Sums over this file and the files that it dominates. */
    uint32_t file_count;
    int64_t parsing, instantiation; /* in nanoseconds */
} UnitFile;

typedef struct {
    const IncludeGraph *graph;
    ARRAY(UnitEdge) edges; /* the first inclusions in their order, and then the repeats */
    ARRAY(UnitFile) files; /* by read */

    bool *is_inactive;
    uint32_t *read_of_file;
} UnitGraph;

UnitGraph unit_graph_create(const IncludeGraph *graph);
void unit_graph_free(UnitGraph *loaded);
/* Sets the edges. */
void unit_graph_load(UnitGraph *loaded, const CompiledUnit *unit);
/* Sets the files, once the edges are set. */
void unit_graph_weigh(UnitGraph *loaded, const CompiledUnit *unit);

/* The row of an edge in a grouping by include, or NO_ID. */
static inline RowId unit_edge_row(const UnitEdge *edge, const Grouping *lines) {
    return edge->include == NO_ID ? NO_ID : lines->row_in_graph[edge->include];
}

/* The edge that is that row, or NULL. */
const UnitEdge *unit_graph_find(const UnitGraph *loaded, const Grouping *lines, RowId row);

/* Whether the edge is the one way to its header. The files must be set. */
static inline bool unit_graph_depends_on(const UnitGraph *loaded, const UnitEdge *edge) {
    return (size_t)(edge - loaded->edges.items) + 1 == edge->to &&
           loaded->files.items[edge->to].has_one_way;
}

static inline int64_t read_cost(const FileRead *read) {
    return ((int64_t)read->parsing + read->instantiation) * 1000;
}

/* The unit's task in the selection's metric, or 0 if the selection leaves the unit out. */
TaskId unit_selected_task(const Selection *selection, const CompiledUnit *unit);
