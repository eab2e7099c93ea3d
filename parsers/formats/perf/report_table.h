/* One table of a perf report. It is gathered whole, because what its chains mean shows only in all
 * of them together. */
#pragma once

#include "model/base/id_map.h"
#include "parsers/formats/perf/report_cells.h"
#include "parsers/shared/format.h"

/* How far a printed percentage can be from the true one. */
#define PERCENT_ROUNDING 0.005

/* One name in a call chain. A row's nodes are contiguous, each after its parent. */
typedef struct {
    uint32_t parent; /* NO_ID at the start of a chain */
    StringId name;   /* 0 for perf's "[...]" */
    double printed;  /* NAN where a chain goes on without branching */

    /* Set by chains_interpret. */
    FunctionId function; /* NO_ID when several functions have the name */
    double weight;       /* in percent of the table; NAN when it cannot be known */
    double ending;       /* the part of the weight that no child carries on */
} ChainNode;

typedef struct {
    FunctionId function;
    FrameId frame;
    StringId thread;
    TaskId task;
    StringId symbol; /* as chains spell it */
    uint32_t first_node, end_node;
    double self, total; /* percentages of the first event; the same without Children */
} TableRow;

typedef struct {
    ReportLayout layout;
    ARRAY(StringId) events;        /* several under --group */
    int64_t event_count;           /* 0 when not printed */
    int64_t samples, samples_step; /* "7K" is 7000 in steps of 1000 */
    StringId elided[COLUMN_KINDS]; /* the one value of a column that a filter removed */

    ARRAY(TableRow) rows;
    ARRAY(RowFigures) figures; /* by row, then event */
    IdMap plain_objects;       /* shared objects seen in rows whose cells were unambiguous */

    ARRAY(ChainNode) nodes;
    bool whole_paths;    /* folded or flat chains, where a graph would be a tree */
    bool integer_chains; /* counts or periods, where the default is percentages */
    bool browser_chains; /* copied from the TUI */
} ReportTable;

static inline size_t table_events(const ReportTable *table) {
    return MAX(table->events.count, 1);
}

/* Adds the current line as a row. */
void table_add_row(ReportTable *table, Parse *parse, const Cells *cells);
/* Gives the rows and chains to the builder, and empties the table. */
void table_finish(ReportTable *table, Parse *parse);

FunctionId perf_function(Parse *parse, Text symbol, StringId module, uint32_t flags);
/* A key that is equal for a row's and a chain's spelling of the same symbol. */
StringId perf_symbol_key(Builder *builder, Text symbol);
