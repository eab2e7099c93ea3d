/* The lines of a recording that say what its compilers did. */
#pragma once

#include "parsers/formats/recording/graph_lines.h"

/* How a unit was measured. All but the first two are estimated from file sizes. */
typedef enum {
    BASIS_SAMPLED,
    BASIS_TRACED,
    BASIS_UNKNOWN_COMPILER,
    BASIS_FAILED_CHECK,
    BASIS_NO_TRACE,
    BASIS_COUNT,
} UnitBasis;

/* unit_write.c. Set up `graph`, and leave the rest zero. */
typedef struct {
    GraphWriter graph;
    IdMap events, nests;
} UnitWriter;

typedef struct {
    int64_t process;
    UnitBasis basis;
    Text program, seal;
    CompiledUnit unit;              /* it has no reads if its files were not found */
    const Profile *profile;         /* of this compile alone */
    const FileId *file_of_function; /* in the writer's graph, or NO_ID */
} UnitRecord;

void unit_write(UnitWriter *out, const UnitRecord *record);
void unit_writer_free(UnitWriter *out);
