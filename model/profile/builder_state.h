/* Private to the files that implement builder.h. */
#pragma once

#include "model/profile/builder.h"

/* Most stacks have one child and one sample, which are then found without hashing. */
typedef struct {
    StackId first_child;
    FrameId first_frame; /* that child's, or NO_ID when there is none */
    SampleId first_sample;
    uint32_t depth;
} StackLinks;

struct Builder {
    Profile *profile;
    Error *error;
    ARRAY(StackLinks) links;
    ARRAY(StackId) outermost; /* by frame: the stack of it alone, or ROOT_STACK */
    /* A frame's first few arcs form a linked list, which stays cached while they are added. */
    ARRAY(ArcId) last_arcs;            /* by frame */
    ARRAY(ArcId) earlier_arcs;         /* by arc */
    ARRAY(FunctionId) first_namesakes; /* by name */
    IdIndex later_namesakes, frames, tasks, later_children, later_samples, later_arcs;
};
