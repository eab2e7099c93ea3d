/* The tables of gcc -ftime-report, between reading and storing. */
#pragma once

#include "parsers/shared/format.h"

typedef enum { GCC_USR, GCC_SYS, GCC_WALL, GCC_MEMORY, GCC_COLUMNS } GccColumn;

typedef enum {
    GCC_PASS,    /* the passes add up to the total */
    GCC_PHASE,   /* the phases also add up to the total */
    GCC_OVERLAP, /* time that is also counted in passes */
    GCC_DETAIL,  /* the part of a pass that ran inside the pass above */
    GCC_TOTAL,
} GccRowKind;

typedef struct {
    GccRowKind kind;
    FunctionId function;
    FunctionId parent;            /* of a detail; NO_ID when it is unknown */
    int64_t figures[GCC_COLUMNS]; /* nanoseconds and bytes, or ABSENT */
} GccRow;

/* Its rows run up to the next table's first. */
typedef struct {
    size_t first_row;
    size_t number; /* of the headings and first rows before it */
    StringId unit; /* 0 when it is unknown */
    bool is_scan;  /* of the unit's imports, before it is compiled */
    bool mixed;    /* it holds the rows of several compilers that printed at once */
} GccTable;

typedef struct {
    ARRAY(GccRow) rows;
    ARRAY(GccTable) tables;
} GccReport;

bool gcc_is_heading(Text line);
/* Sets the row's kind and figures. */
bool gcc_read_row(Text line, GccRow *row, Text *name);
/* Whether a line that is no row has the marks of one. */
bool gcc_is_broken_row(Text line);

void gcc_store(Builder *builder, const GccReport *report);
