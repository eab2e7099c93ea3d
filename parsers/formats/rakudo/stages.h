/* Rakudo's `Stage parse : 2.500` lines, alone or in the log of another profiler. */
#pragma once

#include "model/base/id_map.h"
#include "parsers/shared/format.h"

typedef struct {
    Text name;
    double seconds; /* NAN when the figure is missing, as when a warning is printed in its place */
    bool begins_module; /* it is no stage, but the line `precomp FILE` */
} Stage;

/* All zeroes is the start of a log. */
typedef struct {
    IdMap seen;      /* numbers the stages that have a row */
    size_t depth;    /* of the modules that are being precompiled */
    bool has_parsed; /* the innermost of those */
} Stages;

bool stage_read_line(Text line, Stage *stage);
/* Adds the current line's stage to the metric `stages`. */
void stage_add(Parse *parse, Stage stage, Stages *stages);
