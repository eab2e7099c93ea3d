/* How to get the caller's registers at one address: libdw's rule, in a form that is small to keep
 * and quick to run. */
#pragma once

#include "model/base/memory.h"
#include "parsers/native/machine_state.h"

#include <elfutils/libdw.h>

/* A step of a DWARF expression. */
typedef struct {
    uint8_t code, source; /* the latter is a register */
    int32_t operand;
} Operation;

typedef ARRAY(Operation) Operations;

/* All zeroes is no rule. */
typedef struct {
    uint32_t first, count; /* of its operations */
    bool is_outermost, is_signal;
} FrameRule;

/* These append the rule's operations. */
FrameRule frame_rule_read(Dwarf_Frame *frame, Operations *operations);
/* For code that has not touched the stack since it was called. */
FrameRule frame_rule_at_entry(Operations *operations);

Unwound frame_rule_apply(const FrameRule *rule, const Operations *operations, MachineState *state);
