/* The rows of --hierarchy, where each line gives one key and the lines above it give the rest. */
#pragma once

#include "parsers/formats/perf/report_table.h"

typedef struct {
    StringId text;
    double percent, unclaimed; /* its cost, and the part that no row below has taken yet */
} HierarchyLevel;

/* All zeroes is the state before the first row. */
typedef struct {
    HierarchyLevel levels[MAX_REPORT_COLUMNS];
    size_t depth;      /* the levels in use */
    size_t top_column; /* where the first figure of a top row ends */
    bool childless;    /* the last row is above the leaves, and has no row below it so far */
    Cells last;        /* that row's figures */
} Hierarchy;

/* `column` is where the line's first figure ends, or 0 if indentation is lost. */
bool hierarchy_read_row(Hierarchy *hierarchy, ReportTable *table, Parse *parse, Text line,
                        size_t column);
/* Adds the last row if it turns out to have no children, since no other row holds its cost. */
void hierarchy_close_row(Hierarchy *hierarchy, ReportTable *table, Parse *parse);
