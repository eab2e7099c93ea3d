/* Estimates a compile that could not be sampled or traced. Its front-end time, or all its time if
 * that is unknown, is divided among the files by size. */
#pragma once

#include "parsers/includes/source_files.h"
#include "src/compilers/compile.h"

/* Gives the compile a profile, and the reads their costs. There may be none of those. */
void estimate_by_bytes(Compile *compile, SourceFiles *files, FileRead *reads, size_t count);
