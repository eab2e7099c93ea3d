/* Splits a row of a perf report into its cells, with or without its original spacing. */
#pragma once

#include "parsers/formats/perf/report_columns.h"

enum { MAX_GROUP_EVENTS = 32 };

/* What a row prints for one event, by ColumnKind. NAN where it has no such column. */
typedef struct {
    double of[COLUMN_OTHER_FIGURE + 1];
} RowFigures;

typedef struct {
    Text text[COLUMN_KINDS]; /* a symbol keeps its marker */
    RowFigures figures[MAX_GROUP_EVENTS];
    bool guessed; /* a space may be inside a cell or between two */
} Cells;

void cells_clear(Cells *cells, size_t events);
/* Reads a whole row. `line` is indented as the heading is. */
bool cells_read_row(Cells *cells, const ReportLayout *layout, size_t events, Text line);

/* A row of a hierarchy is read in two steps, since its figures help to tell its level. */
bool cells_take_figures(Cells *cells, const ReportLayout *layout, size_t events, Text *line);
bool cells_read_level(Cells *cells, const ReportLayout *layout, size_t level, Text text);
