#include "parsers/formats/perf/data/user_stack.h"

enum { ABI_NONE = 0, ABI_64 = 2, BRANCH_BYTES = 24, USUAL_X86_64_REGISTERS = 0xff0fff };

static void skip_branches(Fields *fields, uint64_t kinds) {
    uint64_t count = fields_u64(fields);
    fields_u64_if(fields, kinds & BRANCH_HARDWARE_INDEX);
    fields_array(fields, count, BRANCH_BYTES + (kinds & BRANCH_COUNTERS ? sizeof(uint64_t) : 0));
}

static void take_registers(Fields *fields, uint64_t mask, MachineState *state) {
    enum { NONE = REGISTER_COUNT };
    /* The DWARF number of each register, in perf's register order. */
    static const uint8_t NUMBERS[] = {0,    3,    2,    1,    4, 5, 6,  7,  16, NONE, NONE, NONE,
                                      NONE, NONE, NONE, NONE, 8, 9, 10, 11, 12, 13,   14,   15};
    for (; mask; mask &= mask - 1) {
        uint64_t value = fields_u64(fields);
        size_t own = (size_t)__builtin_ctzll(mask);
        if (own < COUNT_OF(NUMBERS) && NUMBERS[own] != NONE) {
            state->registers[NUMBERS[own]] = value;
            state->known |= 1U << NUMBERS[own];
        }
    }
}

/* A recording that was cut short does not name its architecture. */
static bool is_of_x86_64(const Events *events, const PerfEvent *event) {
    return events->architecture ? events->architecture == ARCHITECTURE_X86_64
                                : event->attributes.user_registers == USUAL_X86_64_REGISTERS;
}

UserStack user_stack_take(Fields *fields, const Events *events, const PerfEvent *event,
                          MachineState *state) {
    if (!event_has(event, SAMPLE_STACK_USER) || !event_has(event, SAMPLE_REGISTERS_USER))
        return USER_STACK_NONE;
    if (event_has(event, SAMPLE_RAW))
        fields_bytes(fields, fields_u32(fields));
    if (event_has(event, SAMPLE_BRANCH_STACK))
        skip_branches(fields, event->attributes.branch_sample_type);
    uint64_t abi = fields_u64(fields);
    if (abi == ABI_NONE)
        return USER_STACK_NONE;
    if (abi != ABI_64 || !is_of_x86_64(events, event))
        return USER_STACK_FOREIGN;
    *state = (MachineState){0};
    take_registers(fields, event->attributes.user_registers, state);
    Text room = fields_bytes(fields, fields_u64(fields));
    state->stack = text_before(room, fields_u64_if(fields, room.length));
    state->stack_start = state->registers[REGISTER_SP];
    uint32_t needed = 1U << REGISTER_SP | 1U << REGISTER_IP;
    return (state->known & needed) == needed ? USER_STACK_READ : USER_STACK_NONE;
}
