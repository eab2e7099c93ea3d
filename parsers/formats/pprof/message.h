/* A pprof file as it was decoded. Its tables refer to each other by id, and to strings by index. */
#pragma once

#include "model/base/id_map.h"
#include "parsers/formats/pprof/path_tree.h"
#include "parsers/shared/format.h"
#include "parsers/shared/protobuf.h"

typedef enum {
    FIELD_SAMPLE_TYPE = 1,
    FIELD_SAMPLE = 2,
    FIELD_MAPPING = 3,
    FIELD_LOCATION = 4,
    FIELD_FUNCTION = 5,
    FIELD_STRING = 6,
    FIELD_DURATION = 10,
    FIELD_PERIOD_TYPE = 11,
    FIELD_PERIOD = 12,
    FIELD_COMMENT = 13,
    FIELD_DEFAULT_TYPE = 14,
} PprofField;

typedef struct {
    uint64_t name, unit;
} PprofType;

typedef struct {
    uint64_t name, symbol, file, line;
} PprofFunction;

typedef struct {
    uint64_t function, line;
} PprofLine;

/* Its lines go from the innermost inlined function to the one that holds the code. */
typedef struct {
    uint64_t mapping;
    size_t first_line, line_count;
} PprofLocation;

/* In a pair of a label's key and value, this says that the value is a number and no string. */
#define NUMERIC_LABEL (UINT64_C(1) << 63)

/* The samples that agree in stack and labels. */
typedef struct {
    uint32_t stack, labels;
} PprofBucket;

typedef ARRAY(uint64_t) Numbers;

typedef struct {
    Builder *builder;
    ARRAY(StringId) strings;
    ARRAY(PprofType) types;
    ARRAY(PprofFunction) functions;
    ARRAY(PprofLocation) locations;
    ARRAY(PprofLine) lines;
    Numbers mapping_files, comments;
    IdMap function_ids, location_ids, mapping_ids;
    PprofType period_type;
    uint64_t default_type, duration, period;
    size_t empty_strings; /* each profile's table starts with one */
    bool repeats_function_id;

    PathTree stacks;  /* of location ids, outermost first */
    PathTree labels;  /* of pairs of a key and a value */
    IdMap label_uses; /* by the key of a numeric label: how many nodes it has, less one */
    ARRAY(PprofBucket) buckets;
    IdIndex bucket_index;
    ARRAY(int64_t) values; /* `width` for each bucket */
    size_t width;

    Buffer packed, last_packed; /* the location ids of this sample and the previous one */
    Numbers sample_locations, sample_values;
    ARRAY(uint32_t) last_path; /* the nodes of the previous sample's stack */
} Pprof;

void pprof_init(Pprof *pprof, Builder *builder);
void pprof_free(Pprof *pprof);
/* Adds a top-level field. False if it is malformed. */
bool pprof_decode(Pprof *pprof, const WireField *field);
/* Frees what only decoding needs. */
void pprof_end_decoding(Pprof *pprof);
/* The string at an index. A reference to what the file lacks shows that it was cut off. */
StringId pprof_string(const Pprof *pprof, Parse *parse, uint64_t index);
/* Whether a numeric label had so many values, as a time would, that the later ones were dropped. */
bool pprof_label_overflowed(const Pprof *pprof, uint32_t key);
void pprof_store(Pprof *pprof, Parse *parse);
