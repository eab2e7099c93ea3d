/* The paths of the files that compilers take. Nothing here looks at the file system. */
#pragma once

#include "model/base/buffer.h"

/* Whether it ends as a C, C++, Objective-C or Fortran source does. */
bool path_is_source(Text path);
bool path_is_header(Text path);
/* Whether it lies where the system or a toolchain keeps its headers. */
bool path_is_system_header(Text path);

/* Replaces `out` with the path as seen from the directory, without "." and "..". */
void path_resolve(Text directory, Text path, Buffer *out);
bool path_is_within(Text path, Text directory);
/* The part of the path below the directory, or else all of it. */
Text path_relative(Text path, Text directory);
