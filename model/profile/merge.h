/* Adds whole profiles together. */
#pragma once

#include "model/profile/builder.h"

/* Metrics are matched by name. `source` names the profile's file in its notes. It is NULL for a
 * further part of the same file, which shares that file's clock. */
void merge_profile(Builder *builder, const Profile *profile, const char *source);

/* Gives the builder's frame for one that has an address. `function` is the builder's too. */
typedef struct {
    FrameId (*place)(void *context, FrameId frame, FunctionId function);
    void *context;
} FramePlacer;

/* Stacks that then have the same frames become one. */
void merge_without_addresses(Builder *builder, const Profile *profile, FramePlacer placer);

/* Works out a metric for each `sum_name` that several metrics give. It takes over from any of them
 * as the default. Merging does this too. */
void merge_sum_metrics(Builder *builder);

/* For inputs that a user named together: their default metrics are one, whatever their names.
 * Fails, naming both, if their units differ or one has stacks and the other not. */
bool merge_input(Builder *builder, Profile *profile, const char *source, Error *error);
