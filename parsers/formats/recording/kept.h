/* Any build's profile, kept as a recording. */
#pragma once

#include "parsers/formats/recording/graph_lines.h"
#include "parsers/shared/format.h"

/* kept_write.c */
/* Fails if it is no build's profile, or cannot be written. */
bool kept_write(const Profile *profile, int descriptor, Error *error);

/* kept_read.c */
typedef struct {
    Parse *parse;
    GraphReader *graph;
    bool has_ended;
    int64_t last_time;
    int64_t steps_length; /* only summed, to refuse a sum that would overflow later */
} KeptReader;

/* False if the line is not one of a kept profile, or makes no sense there. */
bool kept_read(KeptReader *reader, Text keyword, LineFields *line);

/* kept_names.c: what the file calls the model's constants, whose numbers may change. */
typedef struct {
    const char *const *items; /* by value or, for flags, by bit; NULL for one that is never kept */
    size_t count;
} KeptNames;

extern const KeptNames KEPT_CLOCKS, KEPT_SHAPES, KEPT_BUILDS, KEPT_TIMES, KEPT_SEVERITIES,
    KEPT_FUNCTION_FLAGS, KEPT_BASES;

/* A function's flags are the last fields of its line. */
void kept_write_flags(RecordingWriter *writer, uint32_t flags);
uint32_t kept_read_flags(LineFields *line);
