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
/* Its two halves, between which more can be merged into the builder. The first returns the number
 * of the last line that changed how later ones are read, or 0. */
size_t read_records(Builder *builder, Input *input, const ReadOptions *options, Error *error);
Profile *read_finish(Builder *builder, const Format *format, Error *error);

/* The name less the ending of the format's files and that of compression, if it has the former. */
Text read_name_without_ending(Text name, const Format *format);
