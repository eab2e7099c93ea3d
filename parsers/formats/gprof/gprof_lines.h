/* The kinds of line in a gprof report. Each is known by its shape, as columns and headings do not
 * survive pasting. Times that a line lacks are NAN, and counts ABSENT. */
#pragma once

#include "model/profile/profile.h"

/* `name (file:line @ address) <cycle 1> [index]`, where all but the name may be missing. */
typedef struct {
    Text symbol, file;
    uint64_t address;
    uint32_t line, cycle;
    int64_t index; /* 0 when there is none */
} GprofLabel;

typedef struct {
    double percent, cumulative, self;
    int64_t calls;
    Text label;
} GprofFlatLine;

/* The line that a call graph entry is about, or one of the callers and callees around it. */
typedef struct {
    double percent, self, children;
    int64_t calls, recursive_calls, index;
    Text label;
} GprofGraphLine;

/* These take a line without its indentation. */
bool gprof_flat_line(Text line, GprofFlatLine *row);
bool gprof_primary_line(Text line, GprofGraphLine *primary);
bool gprof_arc_line(Text line, GprofGraphLine *arc);
bool gprof_flat_heading(Text line, Text *unit);
bool gprof_graph_heading(Text line);
/* `total` is NAN when no time was propagated. */
bool gprof_granularity(Text line, double *total);

/* Words in angle brackets, such as `<spontaneous>`. */
bool gprof_is_mark(Text text);
/* The number in `<cycle 1>` or `<cycle 1 as a whole>`; 0 for other text. */
uint32_t gprof_cycle_mark(Text text);
GprofLabel gprof_label(Text text);
