/* Finds a frame's caller from a copy of the stack, by a binary's call frame rules. x86-64 only. */
#pragma once

#include "parsers/native/image.h"
#include "parsers/native/machine_state.h"

typedef struct Unwinder Unwinder;

/* The image must outlive it. */
Unwinder *unwinder_create(const Image *image);
void unwinder_free(Unwinder *unwinder);

/* `offset` is where the frame's instruction lies in the file. Its rule is worked out only once. */
Unwound unwinder_step(Unwinder *unwinder, uint64_t offset, MachineState *state);
/* For generated code, which has no rules but keeps its frame pointer. */
Unwound unwind_by_frame_pointer(MachineState *state);
