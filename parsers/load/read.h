/* Reads one input into a profile. */
#pragma once

#include "parsers/load/detect.h"

/* Detects the format unless one is given. Returns NULL with `error` set, which must be the Error
 * that the input was opened with. */
Profile *read_profile(Input *input, const Format *format, Error *error);

typedef struct {
    Detection detection;
    Text unit;          /* see Parse */
    bool must_be_whole; /* refuse input that is cut off */
    Resolving resolving;
    const char **undecoded; /* if not NULL, gets Parse.undecoded when that is why reading failed */
} ReadOptions;

/* The same, once the format is known. */
Profile *read_detected(Input *input, const ReadOptions *options, Error *error);
/* Its two halves, between which more can be merged into the builder. */
void read_records(Builder *builder, Input *input, const ReadOptions *options, Error *error);
Profile *read_finish(Builder *builder, const Format *format, Error *error);

/* The path less ".json", ".json.gz" or ".json.zst". */
Text read_unit_name(Text path);
