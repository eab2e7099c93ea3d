/* The include graph of a build directory: from clang's traces and the sources where those are here,
 * and else from the .d files. */
#pragma once

#include "model/profile/builder.h"
#include "parsers/shared/file_search.h"

typedef struct BuildGraph BuildGraph;

bool build_graph_wants(Text file_name);
/* Removes the files that it needs from `search`, the listing of the directory. `builder` is the one
 * that the units are merged into. */
BuildGraph *build_graph_create(const char *directory, FileSearch *search, Builder *builder);
/* For a trace that has just been merged. `unit` is its path under the directory, less its ending.
 */
void build_graph_add_trace(BuildGraph *graph, const Profile *trace, Text unit);
/* Adds the units known only from a .d file, and frees `graph`. With `may_stand_alone`, they become
 * the profile if nothing was timed. */
void build_graph_finish(BuildGraph *graph, bool may_stand_alone);
