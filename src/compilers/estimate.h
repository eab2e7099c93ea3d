/* A guess at a compile that could not be seen into: its front end is shared out by bytes, or all
 * of it where the ends are not known. */
#pragma once

#include "parsers/includes/source_files.h"
#include "src/compilers/compile.h"

/* Gives the compile a profile, and the reads their costs. There may be none of those. */
void estimate_by_bytes(Compile *compile, SourceFiles *files, FileRead *reads, size_t count);
