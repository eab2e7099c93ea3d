/* What a build directory's own files say should be in it. CMake and Meson keep each target's
 * objects in a folder of its own, and list them in build.ninja or build.make. */
#pragma once

#include "model/base/buffer.h"
#include "model/base/string_pool.h"

typedef struct BuildPlan BuildPlan;

/* The directory's path must outlive the plan. Nothing is read until it is needed. */
BuildPlan *build_plan_create(const char *directory);
void build_plan_free(BuildPlan *plan);

/* `unit` is an object's path under the directory, less its ending. True only where it is certain
 * that the build no longer makes it. */
bool build_plan_drops(BuildPlan *plan, Text unit);
/* Records that the unit's target has been built, at least in part. */
void build_plan_mark_begun(BuildPlan *plan, Text unit);
/* Makes a profile's `planned_units`, if the directory's own build.ninja lists any. */
void build_plan_list_units(BuildPlan *plan, StringPool *names);
/* Counts the objects that those targets lack, and appends the name of the first. */
size_t build_plan_count_unbuilt(const BuildPlan *plan, Buffer *first);
