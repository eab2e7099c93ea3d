/* What the include graph says of the selected units. Each result is by row; free it. */
#pragma once

#include "model/query/selection.h"

/* The saving from removing one #include line. The compiler's back end is not counted. */
typedef struct {
    int64_t parsing, instantiation; /* in nanoseconds */
    int64_t hidden;      /* the further saving if doubtful routes to the header are ignored */
    bool is_reread;      /* some of its cost is counted with another line's */
    uint32_t units;      /* that have the line */
    uint32_t sole_units; /* units in which it is the only route to its header */
    uint32_t most_files; /* the most files that one such unit would no longer read */
} LineSaving;

LineSaving *include_savings(const Selection *selection, const Grouping *lines);
Figure line_saving_figure(const LineSaving *saving, const Metric *metric);

typedef struct {
    Figure units;   /* that read the header */
    Figure rebuild; /* their whole cost */
} HeaderUse;

HeaderUse *include_header_uses(const Selection *selection, const Grouping *headers);
