/* The samples of a .cpuprofile, between reading and storing. */
#pragma once

#include "parsers/formats/v8/tree.h"

typedef struct {
    double at;   /* microseconds */
    uint32_t id; /* NO_ID for a time that has no sample */
    union {
        uint32_t order;  /* in the file, until they are sorted */
        SampleId logged; /* the profile's sample, when times are logged */
    };
} V8Sample;

typedef struct {
    V8Tree tree;
    ARRAY(V8Sample) samples;
    size_t sample_count, time_count;
    double end; /* on the samples' clock, or NAN */
} V8Profile;

void cpuprofile_store(Parse *parse, V8Profile *profile);
