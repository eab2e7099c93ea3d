/* The call chains under a perf report's rows: read as trees, interpreted, then summed into arcs. */
#pragma once

#include "parsers/formats/perf/report_table.h"

typedef struct {
    uint32_t node;
    size_t column;
    bool has_next; /* a bar below it leads to a later sibling */
} ChainBranch;

/* Reads the chains of a table's last row. */
typedef struct {
    ARRAY(ChainBranch) path; /* from the root to the latest node */
    size_t bars;             /* branches on the path that have a next */
    size_t row_indent;
    bool reading;        /* false after a line that does not fit, since what follows has no place */
    bool spaced;         /* the row has kept its runs of spaces */
    bool in_browser;     /* the row is one that the TUI shows unfolded */
    bool aligned;        /* the chains have kept their indentation */
    bool after_blank;    /* the previous line was empty */
    double flat_percent; /* of a -g flat chain whose names come next, or NAN */
} ChainReader;

void chains_start_row(ChainReader *reader, Text line, bool in_browser);
/* False if the line is no part of a chain. */
bool chains_read_line(ChainReader *reader, ReportTable *table, Builder *builder, Text line);

typedef struct {
    bool caller_first;
    bool approximate; /* an arc may have more cost than even its own function's row shows */
} ChainMeaning;

/* Gives each node its function. Returns whether names carry a call site (-g address). */
bool chains_resolve_names(ReportTable *table, Parse *parse);
/* Gives each node its weight. False, with a note, if the chains are ambiguous. */
bool chains_interpret(ReportTable *table, Parse *parse, ChainMeaning *meaning);
void chains_add_arcs(ReportTable *table, Parse *parse, MetricId metric);

/* A percentage of the metric's stated total. NAN gives ABSENT. */
int64_t perf_share(Builder *builder, MetricId metric, double percent);
