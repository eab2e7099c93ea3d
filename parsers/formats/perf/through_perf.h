/* Recordings that only perf itself can decode. */
#pragma once

#include "parsers/shared/format.h"

/* Reads what perf script prints of the input. `undecoded` says why, as in "DWARF call graphs". */
void read_through_perf(Parse *parse, const char *undecoded);
