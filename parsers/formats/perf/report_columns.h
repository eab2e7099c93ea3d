/* The columns of a perf report: read from its heading, or inferred from a row. */
#pragma once

#include "model/base/buffer.h"

typedef enum {
    COLUMN_SELF,
    COLUMN_CHILDREN,
    COLUMN_SAMPLES,
    COLUMN_PERIOD,
    COLUMN_OTHER_FIGURE,
    /* The rest hold text, from the finest to the coarsest. */
    COLUMN_SYMBOL,
    COLUMN_SOURCE_LINE,
    COLUMN_SOURCE_FILE,
    COLUMN_OBJECT,
    COLUMN_TASK, /* pid:command */
    COLUMN_COMMAND,
    COLUMN_TIME,
    COLUMN_OTHER_TEXT,
    COLUMN_KINDS,
} ColumnKind;

enum { MAX_REPORT_COLUMNS = 32, PERF_MARKER_LENGTH = 4 };

typedef struct {
    ColumnKind kind;
    size_t level;  /* in a hierarchy */
    size_t offset; /* in the line, when the layout is ruled */
    size_t words;  /* in a cell whose width the spacing does not show */
} ReportColumn;

typedef struct {
    ReportColumn columns[MAX_REPORT_COLUMNS];
    size_t count;
    size_t last_level; /* 0 without --hierarchy */
    char separator[8]; /* of -t */
    bool ruled;
} ReportLayout;

static inline bool column_is_figure(ColumnKind kind) {
    return kind < COLUMN_SYMBOL;
}

/* The index of the first column of a kind, or `layout->count`. */
size_t layout_find(const ReportLayout *layout, ColumnKind kind);
bool layout_has(const ReportLayout *layout, ColumnKind kind);
size_t layout_leading_figures(const ReportLayout *layout);

/* These leave the layout alone unless the line is what they read. */
bool layout_read_heading(ReportLayout *layout, Text line);
bool layout_read_rule(ReportLayout *layout, Text line);
/* `events` is the number of figures in each column. */
bool layout_infer(ReportLayout *layout, Text row, size_t events);

/* The line with each separator of -t widened to a gap between columns. */
Text layout_widen(const ReportLayout *layout, Text line, Buffer *scratch);

/* Takes a number and its percent sign. */
bool perf_take_percent(Text *text, double *percent);
/* The offset of the "[.]" or "[k]" that opens a symbol, or TEXT_NOT_FOUND. */
size_t perf_find_marker(Text text);
/* Takes the shared object that ends the text, with the words that perf adds to its name. */
Text perf_take_last_object(Text *text);
