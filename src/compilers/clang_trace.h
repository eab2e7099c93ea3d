/* Makes clang write a time trace, and removes the file afterwards. */
#pragma once

#include "src/compilers/compile.h"

#include <sys/types.h>

/* All zeroes is none. */
typedef struct {
    Buffer path;       /* as the compiler's process sees it, from the root */
    bool is_users;     /* the command asked for it, so it stays */
    bool is_temporary; /* it is outside the build's tree */
} ClangTrace;

/* The major version of the clang in this file, or 0. */
int64_t clang_version(Text program);
/* Whether the process will do the compile itself, as far as its command shows. */
bool clang_compiles_itself(Text words);

/* The process is stopped at its exec. The trace has no path unless it will be written. */
ClangTrace clang_trace_request(pid_t pid, int64_t version, const Compile *compile);
/* Returns a descriptor or -1, removes the file unless it is the user's, and frees the rest. */
int clang_trace_collect(pid_t pid, ClangTrace *trace);
