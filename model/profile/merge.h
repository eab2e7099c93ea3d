/* Adds whole profiles together. */
#pragma once

#include "model/profile/builder.h"

/* Metrics are matched by name. `source` names the profile's file in its notes. It is NULL for a
 * further part of the same file, which shares that file's clock. */
void merge_profile(Builder *builder, const Profile *profile, const char *source);

/* Changes the frames and stacks of a copy. Ids of frames are the original's in the arguments. */
typedef struct {
    /* Gives the builder's frame for one that has an address. `line` is the builder's frame for its
     * function, file and line. */
    FrameId (*place)(void *context, FrameId frame, FrameId line);
    /* Optional: gives the stack on which to put the frame, in place of `caller`. */
    StackId (*lead_to)(void *context, StackId caller, FrameId frame, const FrameId *copies);
    void *context;
} FramePlacer;

/* Into an empty builder. Stacks that then have the same frames become one. */
void merge_placing_frames(Builder *builder, const Profile *profile, FramePlacer placer);

/* Works out a metric for each `sum_name` that several metrics give. It takes over from any of them
 * as the default. Merging does this too. */
void merge_sum_metrics(Builder *builder);

/* For inputs that a user named together: their default metrics are one, whatever their names.
 * Fails, naming both, if their units differ or one has stacks and the other not. */
bool merge_input(Builder *builder, Profile *profile, const char *source, Error *error);
