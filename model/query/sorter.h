/* Private to the files that make a grouping. */
#pragma once

#include "model/query/grouping.h"

typedef struct {
    const Profile *profile;
    Grouping *grouping;
    Pattern *capture;
    Buffer name;
    ARRAY(RowId) row_of_name;
    RowId *row_of_string; /* by the file that decides the row */
    IdIndex lines;        /* the rows, by file and line */
} Sorter;

/* grouping.c */
/* The row with this name. `label` gives its other fields if it is new. */
RowId sorter_row(Sorter *sorter, Text name, Label label);
/* The same, with a placeholder for an empty name. */
RowId sorter_row_or(Sorter *sorter, Text name, const char *otherwise);

/* build_grouping.c */
RowId sorter_row_of_event(Sorter *sorter, const Function *function, Text detail);
/* For the groups of units. */
RowId sorter_row_of_unit(Sorter *sorter, TaskId task);
/* Sets `row_in_graph`, with rows for what no frame stands for. */
void sorter_sort_graph(Sorter *sorter);
/* Under GROUP_FUNCTION, gives labels FUNCTION_INDIRECT. */
void sorter_mark_indirect_headers(const Sorter *sorter);
