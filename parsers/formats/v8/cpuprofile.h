/* A V8 profile as its file gives it. Keys come in any order, so links are followed afterwards. */
#pragma once

#include "parsers/shared/format.h"

/* What is known of a node's id. Ids are numbered as they are first seen. */
typedef struct {
    uint32_t node;   /* the node that has it, or NO_ID */
    uint32_t parent; /* the node that lists it as a child, or NO_ID */
} V8Id;

typedef struct {
    uint32_t line, count;
} V8LineTicks;

typedef struct {
    FunctionId function; /* NO_ID for the root */
    uint32_t parent;     /* a node, or NO_ID */
    uint32_t parent_id;  /* from a `parent` key, or NO_ID */
    uint32_t first_line, line_count;
    int64_t hits;
} V8Node;

typedef struct {
    double at;   /* microseconds */
    uint32_t id; /* NO_ID for a time that has no sample */
    union {
        uint32_t order;  /* in the file, until they are sorted */
        SampleId logged; /* the profile's sample, when times are logged */
    };
} V8Sample;

typedef struct {
    ARRAY(V8Node) nodes;
    ARRAY(V8Id) ids;
    ARRAY(V8LineTicks) lines;
    ARRAY(V8Sample) samples;
    size_t sample_count, time_count;
    double end;       /* on the samples' clock, or NAN */
    size_t bad_links; /* repeated ids, second parents, unknown parents and cycles */
} V8Profile;

void cpuprofile_store(Parse *parse, V8Profile *profile);
