/* Adds whole profiles together. */
#pragma once

#include "model/profile/builder.h"

/* Metrics are matched by name. `source` names the profile's file in its notes. It is NULL for a
 * further part of the same file, which shares that file's clock. */
void merge_profile(Builder *builder, const Profile *profile, const char *source);

/* Hooks that change frames and stacks during a copy. Each `frame` argument is an id in the original
 * profile. */
typedef struct {
    /* Gives the builder's frame for one that has an address. `line` is the builder's frame for its
     * function, file and line. */
    FrameId (*place)(void *context, FrameId frame, FrameId line);
    /* Optional: gives the stack on which to put the frame, in place of `caller`. */
    StackId (*lead_to)(void *context, StackId caller, FrameId frame, const FrameId *copies);
    void *context;
} FramePlacer;

/* Copies the profile into an empty builder. Stacks that end up with the same frames are merged. */
void merge_placing_frames(Builder *builder, const Profile *profile, FramePlacer placer);

/* Adds a sum metric for each `sum_name` that several metrics share. If one of them was the default,
 * the sum becomes the default. Merging does this too. */
void merge_sum_metrics(Builder *builder);

/* Merges inputs that the user named together. Their default metrics are added up, whatever their
 * names. Fails, naming both, if their units differ or only one has stacks. */
bool merge_input(Builder *builder, Profile *profile, const char *source, Error *error);
