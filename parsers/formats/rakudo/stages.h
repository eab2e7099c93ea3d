/* Rakudo's `Stage parse : 2.500` lines, alone or in the log of another profiler. */
#pragma once

#include "model/base/id_map.h"
#include "parsers/shared/format.h"

typedef struct {
    Text name;
    double seconds; /* NAN when the figure is missing, as when a warning is printed in its place */
} Stage;

bool stage_read_line(Text line, Stage *stage);
/* Adds the current line's stage to the metric `stages`. `seen` gets its function. */
void stage_add(Parse *parse, Stage stage, IdMap *seen);
