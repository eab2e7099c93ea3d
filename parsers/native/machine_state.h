/* A thread of an x86-64 program in one of its frames, with a copy of its stack. */
#pragma once

#include "model/base/text.h"

/* As DWARF numbers them. */
enum { REGISTER_BP = 6, REGISTER_SP = 7, REGISTER_IP = 16, REGISTER_COUNT };

typedef struct {
    uint64_t registers[REGISTER_COUNT];
    uint32_t known;  /* a bit for each register */
    bool is_in_call; /* and not interrupted, so its instruction pointer is a return address */
    uint64_t stack_start;
    Text stack;
} MachineState;

typedef enum {
    UNWIND_DONE,      /* the state is now the caller's */
    UNWIND_OUTERMOST, /* there is no caller */
    UNWIND_NO_RULE,
    UNWIND_LOST, /* the code is missing, or the copy of the stack ends or makes no sense */
} Unwound;

/* False if the word is not in the copy. */
static inline bool machine_read(const MachineState *state, uint64_t address, uint64_t *word) {
    Text rest = text_from(state->stack, address - state->stack_start);
    if (rest.length >= sizeof *word)
        memcpy(word, rest.start, sizeof *word);
    return rest.length >= sizeof *word;
}
