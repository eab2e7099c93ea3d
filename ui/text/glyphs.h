/* The characters that the interface draws with. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *open, *partly_open, *closed, *recursive; /* tree markers */
    const char *branch, *last_branch, *leaf;             /* join a row to its parent */
    const char *overflow;                                /* ends a bar that is too long */
    const char *descending, *ascending;
    const char *ellipsis, *times;
    const char *becomes, *grew, *shrank;
    const char *up, *down, *left, *right; /* where an instruction leads */
    const char *separator, *crumb;        /* with their spaces */
    const char *horizontal, *vertical, *junction;
    const char *corners[4]; /* top left, top right, bottom left, bottom right */
    const char *eighths[9]; /* a bar's last cell, by how much of it is filled */
    const char *rising[9];  /* a chart's cell, likewise */
    const char *span;
    const char *box_edge;
    const char *shade; /* a second kind of bar */
} Glyphs;

const Glyphs *glyphs_for(bool unicode);
