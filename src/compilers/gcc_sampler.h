/* Samples the position of a running GCC, without stopping it. */
#pragma once

#include "model/profile/profile.h"
#include "src/compilers/gcc_program.h"
#include "src/system/remote.h"

/* A template that is being instantiated, and the location that asked for it. */
typedef struct {
    uint64_t subject, location;
} GccLevel;

typedef struct {
    int64_t cpu; /* since the sample before */
    uint64_t table, location, highest;
    uint32_t first_level, level_count; /* the outermost first */
    StringId pass, function;           /* among the sampler's names, or 0 */
    bool is_past_end;                  /* of the source */
    bool is_in_back_end;
} GccSample;

typedef struct {
    pid_t pid;
    GccProgram program;
    ARRAY(GccSample) samples;
    ARRAY(GccLevel) levels;
    StringPool names;
    int64_t cpu; /* that the samples hold */
    uint64_t last_function;
    IdMap name_of_pass;
} GccSampler;

/* The sampler can tell front end from back end even if the program's layout is unknown. */
void gcc_sampler_init(GccSampler *sampler, pid_t pid, GccProgram program);
/* `cpu` is the process's CPU time so far. If a sample fails, the next one gets its time. */
void gcc_sampler_take(GccSampler *sampler, Remote *remote, int64_t cpu);
/* ABSENT if the program does not show its passes. */
int64_t gcc_sampler_back_end(const GccSampler *sampler);
void gcc_sampler_free(GccSampler *sampler);
