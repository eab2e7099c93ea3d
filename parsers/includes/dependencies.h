/* The lists of headers that a build keeps for each object. They say what a unit read, but not how.
 */
#pragma once

#include "model/base/buffer.h"
#include "model/profile/include_graph.h"

/* Set `graph`, and leave the rest zero. */
typedef struct {
    IncludeGraph *graph;
    IdMap file_of_path;
    ARRAY(FileRead) reads;
    IdMap is_read;
    Buffer path;
} Dependencies;

/* A path as the build spells it, in the directory of the compile. NO_ID for a system header. */
FileId dependencies_file(Dependencies *lists, Text directory, Text path);
/* Adds the file, unless it is NO_ID, to the unit at hand. Its source comes first. */
void dependencies_add(Dependencies *lists, FileId file);
void dependencies_end_unit(Dependencies *lists, CompiledUnit unit);
void dependencies_free(Dependencies *lists);

/* Replaces `paths` with the prerequisites in a compiler's .d file, each ending in NUL. False unless
 * it has a rule for an object. */
bool dependencies_of_makefile(Text content, Buffer *paths);
