/* One run of a compiler, on its way from the tracer to the recording. */
#pragma once

#include "model/base/buffer.h"
#include "model/profile/profile.h"
#include "parsers/formats/recording/units.h"

/* How much CPU time the compiler had used at a time since 1970. */
typedef struct {
    int64_t time, cpu;
} ClockReading;

typedef struct {
    int64_t process; /* its number in the recording */
    Buffer words;    /* with its response files expanded */
    Buffer program, directory;
    Buffer source;     /* a path from the root; empty for lto1 */
    uint32_t standard; /* the value of __cplusplus, or 0 if that is not known */
    int64_t cpu;
    int64_t back_end_cpu; /* or ABSENT */

    UnitBasis basis;
    Profile *profile; /* what was sampled in GCC, or NULL */
    int trace;        /* a descriptor for what clang wrote, or -1 */
    ARRAY(ClockReading) readings;
} Compile;

void compile_free(Compile *compile);
