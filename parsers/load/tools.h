/* Inputs that only a profiler's own tool can read. Each returns NULL with `error` set on failure.
 */
#pragma once

#include "parsers/load/load.h"

/* Through `perf script`. `undecoded` says why, as Parse.undecoded does. */
Profile *load_through_perf(const char *path, const char *undecoded, const LoadOptions *options,
                           Error *error);
/* Whether the directory is a recording of `perf record --threads`. */
bool is_perf_directory(const char *path);

extern const Format GMON_FORMAT;
/* Through `gprof`, with `options->program` or the a.out beside the file. */
Profile *load_through_gprof(const char *path, const LoadOptions *options, Error *error);
