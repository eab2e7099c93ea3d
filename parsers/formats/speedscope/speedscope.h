/* A speedscope file as it is read. Its frames and units may follow the stacks that use them. */
#pragma once

#include "parsers/shared/format.h"

typedef struct {
    StringId name, file;
    uint32_t line;
} ScopeFrame;

/* Stack 0 is the empty one, and a parent comes before its children. */
typedef struct {
    uint32_t parent;
    uint32_t frame; /* an index that has not been checked */
} ScopeStack;

/* For the time between two events when no frame is open. */
#define IDLE_STACK (NO_ID - 1)

/* Each follows the one before it without a pause. */
typedef struct {
    uint32_t stack; /* NO_ID for a weight that has no sample, or IDLE_STACK */
    double weight;  /* NAN for a sample that has no weight */
} ScopeCost;

typedef struct {
    StringId name, unit;
    double start; /* of its first cost */
    bool evented;
    size_t sample_count, weight_count;
    ARRAY(ScopeCost) costs;
} ScopeThread;

typedef struct {
    ARRAY(ScopeFrame) frames;
    ARRAY(ScopeStack) stacks;
    ARRAY(ScopeThread) threads;
} ScopeFile;

void speedscope_store(Parse *parse, const ScopeFile *file);
