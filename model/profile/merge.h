/* Adds whole profiles together. */
#pragma once

#include "model/profile/builder.h"

/* Metrics are matched by name. `source`, unless NULL, is put before the profile's notes. */
void merge_profile(Builder *builder, const Profile *profile, const char *source);

/* For inputs that a user named together: their default metrics are one, whatever their names.
 * Fails, naming both, if their units differ or one has stacks and the other not. */
bool merge_input(Builder *builder, Profile *profile, const char *source, Error *error);
