/* A gprof report as it was printed. Its two tables come in either order, and only the call graph
 * distinguishes functions of the same name, so both are read before any function is made. */
#pragma once

#include "model/base/id_map.h"
#include "parsers/formats/gprof/gmon_places.h"

/* A row of the flat profile, or what one index of the call graph stands for. Either is a function
 * or, with -l, a source line. Unknown times are NAN. */
typedef struct {
    StringId symbol, file; /* only -l gives a file */
    uint32_t line, cycle;
    uint64_t address;
    int64_t index, calls;
    double percent, self, children;
    uint32_t excerpt; /* NO_ID for a node that has no entry of its own */
    uint32_t partner; /* the same thing in the other table, or NO_ID */
    FrameId frame;
} GprofItem;

typedef struct {
    uint32_t caller, callee; /* nodes */
    int64_t calls;
    double self, children;
} GprofArc;

typedef ARRAY(GprofArc) GprofArcs;

typedef struct {
    ARRAY(GprofItem) rows, nodes;
    GprofArcs arcs;
    GprofArcs callee_lines; /* the arcs again, as their callers' entries print them */
    IdMap node_by_index;
    size_t entries;
    StringId unit;
    double last_cumulative;
    double flat_total, graph_total; /* from the granularity line above each table, or NAN */
    double precision;               /* what the last printed digit of a time is worth */
    double sample_period;           /* or 0 */
    bool by_line;
} GprofReport;

static inline bool gprof_is_printed(const GprofItem *item) {
    return item->excerpt != NO_ID;
}

void gprof_read(Parse *parse, GprofReport *report);
/* Whether the flat profile's rows account for the whole run. */
bool gprof_flat_is_whole(const GprofReport *report);
/* Sets `partner` in rows and nodes. */
void gprof_pair_tables(GprofReport *report);
/* Moves into `arcs` those of `callee_lines` that it lacks, and frees `callee_lines`. */
void gprof_merge_arcs(GprofReport *report);
void gprof_store(Parse *parse, GprofReport *report, GmonPlaces *places);
/* All of the above. `places` may be NULL. */
void gprof_parse(Parse *parse, GmonPlaces *places);
