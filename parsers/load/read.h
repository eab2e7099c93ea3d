/* Reads one input into a profile. */
#pragma once

#include "parsers/load/detect.h"

typedef struct {
    Detection detection;
    ParseOptions parse;
    Progress *progress; /* these three are as in Parse */
    const char *path;
    bool is_directory;
    Text name;          /* of the file, which a translation unit may be named after */
    bool must_be_whole; /* refuse input that is cut off */
} ReadOptions;

/* Returns NULL with `error` set, which must be the Error that the input was opened with. */
Profile *read_detected(Input *input, const ReadOptions *options, Error *error);
/* The two halves of read_detected, between which more can be merged into the builder. read_records
 * returns the number of the last line that changed how later ones are read, or 0. */
size_t read_records(Builder *builder, Input *input, const ReadOptions *options, Error *error);
Profile *read_finish(Builder *builder, const Format *format, Error *error);

/* The name without the format's extension and any compression extension. It is unchanged if it
 * lacks the format's. */
Text read_name_without_ending(Text name, const Format *format);
