/* The rows that an SQL script inserts, read as data. Nothing in it is run. */
#pragma once

#include "parsers/shared/format.h"

enum { SQL_MOST_COLUMNS = 32 };

typedef struct {
    Text text;      /* as written, with any quotes */
    int64_t number; /* what it spells, even in quotes, or ABSENT */
} SqlValue;

typedef enum { SQL_NOTHING, SQL_TABLE, SQL_ROW, SQL_COMMIT } SqlFind;

/* Start with only `lines` set. */
typedef struct {
    Buffer table;                      /* that was created, or gets the row */
    SqlValue values[SQL_MOST_COLUMNS]; /* the row's, or the table's columns with their types */
    size_t count;
    size_t bad_rows;
    bool is_new_statement; /* the table may differ from the last find's */

    /* The rest is private. */
    Lines *lines;
    Text rest;
    Buffer carried; /* a row that began on an earlier line */
    SqlFind expected;
    bool has_new_table;
} SqlReader;

/* What it finds lasts until the next call. SQL_NOTHING is the end of the input. */
SqlFind sql_next(SqlReader *reader);
void sql_free(SqlReader *reader);
/* Replaces `out` with the value, less its quotes. */
Text sql_unquote(SqlValue value, Buffer *out);
