/* Reads a large text file in parts, one on each core, when its format has records that stand alone.
 */
#pragma once

#include "parsers/load/load.h"
#include "parsers/load/read.h"

/* `start` is the beginning of the file. The profile is what reading it in one piece would give.
 * NULL means to do just that: the file is small or compressed, or a part met something unusual. */
Profile *read_in_parts(const char *path, uint64_t size, Text start, const ReadOptions *read,
                       const LoadOptions *options);
