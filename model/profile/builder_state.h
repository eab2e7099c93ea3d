/* Private to the files that implement builder.h. */
#pragma once

#include "model/profile/builder.h"

/* Most stacks have one child and one sample, which are then found without hashing. */
typedef struct {
    StackId first_child; /* ROOT_STACK when it has none */
    SampleId first_sample;
    uint32_t depth;
} StackLinks;

struct Builder {
    Profile *profile;
    Error *error;
    ARRAY(StackLinks) links;
    IdIndex functions, frames, later_children, later_samples, arcs;
};
