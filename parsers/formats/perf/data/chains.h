/* Turns the addresses of a call chain into a stack. */
#pragma once

#include "parsers/formats/perf/data/processes.h"

typedef struct {
    uint32_t pid;
    CpuMode mode;
    uint64_t address;
    Text entries;             /* 64 bits each, innermost first; empty if no chain was recorded */
    const MachineState *user; /* to unwind the program's part from, or NULL */
} Chain;

/* Set `processes`, and leave the rest zero. */
typedef struct {
    Processes *processes;
    ARRAY(uint64_t) addresses; /* of the current chain, innermost first */
    ARRAY(uint8_t) kinds;      /* of each address: its CpuMode and its Reach */
    struct Run *runs;
} Chains;

StackId chains_stack(Chains *chains, const Chain *chain);
void chains_free(Chains *chains);
