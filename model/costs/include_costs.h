/* What the include graph says of the selected units. Each result is by row; free it. */
#pragma once

#include "model/query/selection.h"

/* Of removing one #include line. The back end is not counted. */
typedef struct {
    int64_t parsing, instantiation; /* in nanoseconds */
    int64_t hidden;                 /* what more would go, but for routes that are in doubt */
    bool is_reread;                 /* some of its cost is counted with another line's */
    uint32_t units;                 /* that have the line */
    uint32_t sole_units;            /* in which it is the one way to its header */
    uint32_t most_files;            /* that go from one of those */
} LineSaving;

LineSaving *include_savings(const Selection *selection, const Grouping *lines);
Figure line_saving_figure(const LineSaving *saving, const Metric *metric);

typedef struct {
    Figure units;   /* that read the header */
    Figure rebuild; /* their whole cost */
} HeaderUse;

HeaderUse *include_header_uses(const Selection *selection, const Grouping *headers);
