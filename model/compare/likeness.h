/* What stays the same about a row when its program is rebuilt. */
#pragma once

#include "model/query/label.h"

enum { LIKENESS_LEVELS = 3 };

/* A hash that ignores more at each level, from 0: first lines, directories and generated numbers,
 * then compiler suffixes, and last the file and the module. */
uint64_t likeness_of(const Label *label, size_t level, Buffer *scratch);
/* For a function, a hash that ignores its parameters and return type too. */
uint64_t likeness_of_bare_name(const Label *label, Buffer *scratch);
