/* The include graph of a build directory: from clang's traces and the sources where those are here,
 * and else from the .d files. */
#pragma once

#include "model/profile/builder.h"
#include "parsers/shared/file_search.h"

typedef struct BuildGraph BuildGraph;

bool build_graph_wants(Text file_name);
/* Takes the files that it wants out of the search, which is of the directory. The builder is that
 * of the units. */
BuildGraph *build_graph_create(const char *directory, FileSearch *search, Builder *builder);
/* For a trace that has just been merged. `unit` is its path under the directory, less its ending.
 */
void build_graph_add_trace(BuildGraph *graph, const Profile *trace, Text unit);
/* Adds the units that only a .d file tells of, and frees the rest. Where nothing was timed at all,
 * they become the profile. */
void build_graph_finish(BuildGraph *graph, bool may_stand_alone);
