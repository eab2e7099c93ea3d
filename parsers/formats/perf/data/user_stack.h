/* The registers and the copy of the stack that `--call-graph dwarf` puts in each sample. */
#pragma once

#include "parsers/formats/perf/data/events.h"
#include "parsers/native/machine_state.h"

typedef enum {
    USER_STACK_NONE, /* as in a kernel thread */
    USER_STACK_READ,
    USER_STACK_FOREIGN, /* it is not of an x86-64 program */
} UserStack;

/* Takes the fields that follow a sample's call chain. */
UserStack user_stack_take(Fields *fields, const Events *events, const PerfEvent *event,
                          MachineState *state);
