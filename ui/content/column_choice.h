/* Which of a table's columns to show in the room that there is, and how wide. */
#pragma once

#include "ui/content/columns.h"

typedef struct {
    int width;                   /* for all the columns, with a space before each */
    int width_with_extras;       /* the same, for as long as there are any of those */
    size_t first_row, row_count; /* that are in view */
} ColumnRoom;

#define ROOM_IN_REPORTS ((ColumnRoom){INT32_MAX, INT32_MAX, 0, 0})

/* The columns that the tree has figures for, less the least important ones that do not fit. */
Columns columns_choose(const Outline *outline, const Notation *notation, ColumnUse use,
                       ColumnRoom room);
