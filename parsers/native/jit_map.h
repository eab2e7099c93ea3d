/* The perf-PID.map file in which a runtime names the code that it generates. */
#pragma once

#include "model/base/buffer.h"
#include "parsers/native/table.h"

/* Fills and finishes `table` from lines of "START SIZE NAME". Where entries overlap, the later one
 * wins. The names stay in `text`, which is changed. Returns how many lines could not be read. */
size_t jit_map_parse(Buffer *text, SymbolTable *table);
