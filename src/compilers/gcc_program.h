/* The variables that cc1, cc1plus and lto1 export for plugins, even when they are stripped. */
#pragma once

#include "model/base/text.h"
#include "src/compilers/gcc_layout.h"

#include <sys/types.h>

typedef enum {
    GCC_LOCATION,
    GCC_LINE_TABLE,
    GCC_PASS,
    GCC_FUNCTION,
    GCC_CODE_CLASSES,
    GCC_AT_END, /* these two are of C++ alone */
    GCC_INSTANTIATION,
    GCC_VARIABLE_COUNT,
} GccVariable;

typedef struct {
    const GccLayout *layout;                /* NULL unless it is known, and has all its variables */
    uint64_t addresses[GCC_VARIABLE_COUNT]; /* 0 for those that it lacks */
    uint64_t entry;
    int64_t version; /* the major one, or 0 */
} GccProgram;

/* Of the file that a process has just begun to run, whose path is `program`. */
GccProgram gcc_program_examine(pid_t pid, Text program);
/* The same, at the addresses where that process has it. */
GccProgram gcc_program_place(GccProgram program, pid_t pid);
