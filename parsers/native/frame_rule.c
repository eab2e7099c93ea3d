#include "parsers/native/frame_rule.h"

#include <dwarf.h>

/* A rule is a series of expressions, each of which ends in one of these. */
enum { SET_FRAME_ADDRESS = DW_OP_lo_user, SET_REGISTER, UNSUPPORTED };
enum { DEEPEST_EXPRESSION = 16 };

static Operation with_operand(uint8_t code, uint64_t source, uint64_t operand) {
    bool fits = source < REGISTER_COUNT && (int64_t)operand == (int32_t)operand;
    return (Operation){fits ? code : UNSUPPORTED, (uint8_t)source, (int32_t)operand};
}

/* DWARF has many spellings of a constant and of a register. */
static Operation simplified(const Dwarf_Op *op) {
    if (op->atom >= DW_OP_lit0 && op->atom <= DW_OP_lit31)
        return with_operand(DW_OP_consts, 0, op->atom - (unsigned)DW_OP_lit0);
    if (op->atom >= DW_OP_const1u && op->atom <= DW_OP_consts)
        return with_operand(DW_OP_consts, 0, op->number);
    if (op->atom >= DW_OP_breg0 && op->atom <= DW_OP_breg31)
        return with_operand(DW_OP_bregx, op->atom - (unsigned)DW_OP_breg0, op->number);
    if (op->atom == DW_OP_bregx || op->atom == DW_OP_regx)
        return with_operand(DW_OP_bregx, op->number, op->atom == DW_OP_bregx ? op->number2 : 0);
    return with_operand(op->atom < DW_OP_lo_user ? op->atom : UNSUPPORTED, 0, op->number);
}

static void add_expression(Operations *operations, const Dwarf_Op *ops, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (ops[i].atom != DW_OP_stack_value)
            ARRAY_PUSH(*operations, simplified(&ops[i]));
}

/* False if the register is undefined in the caller. */
static bool add_register(Operations *operations, Dwarf_Frame *frame, int column, uint8_t target) {
    Dwarf_Op room[3];
    Dwarf_Op *ops = NULL;
    size_t count = 0;
    if (dwarf_frame_register(frame, column, room, &ops, &count) != 0 || !count)
        return !ops;
    add_expression(operations, ops, count);
    uint8_t last = ops[count - 1].atom;
    if (last != DW_OP_stack_value && last != DW_OP_regx)
        ARRAY_PUSH(*operations, (Operation){.code = DW_OP_deref});
    ARRAY_PUSH(*operations, (Operation){.code = SET_REGISTER, .source = target});
    return true;
}

FrameRule frame_rule_read(Dwarf_Frame *frame, Operations *operations) {
    FrameRule rule = {.first = (uint32_t)operations->count};
    int return_column = dwarf_frame_info(frame, NULL, NULL, &rule.is_signal);
    Dwarf_Op *ops = NULL;
    size_t count = 0;
    if (return_column < 0 || dwarf_frame_cfa(frame, &ops, &count) != 0 || !count)
        return (FrameRule){0};
    add_expression(operations, ops, count);
    ARRAY_PUSH(*operations, (Operation){.code = SET_FRAME_ADDRESS});
    /* Other registers keep their values even if undefined, since older libdw marks rbx so. */
    for (int column = 0; column < REGISTER_IP; column++)
        add_register(operations, frame, column, (uint8_t)column);
    rule.is_outermost = !add_register(operations, frame, return_column, REGISTER_IP);
    rule.count = (uint32_t)operations->count - rule.first;
    return rule;
}

FrameRule frame_rule_at_entry(Operations *operations) {
    static const Operation STEPS[] = {{DW_OP_bregx, REGISTER_SP, sizeof(uint64_t)},
                                      {SET_FRAME_ADDRESS, 0, 0},
                                      {DW_OP_bregx, REGISTER_SP, 0},
                                      {DW_OP_deref, 0, 0},
                                      {SET_REGISTER, REGISTER_IP, 0}};
    FrameRule rule = {.first = (uint32_t)operations->count, .count = COUNT_OF(STEPS)};
    for (size_t i = 0; i < COUNT_OF(STEPS); i++)
        ARRAY_PUSH(*operations, STEPS[i]);
    return rule;
}

typedef struct {
    const MachineState *callee;
    uint64_t frame_address;
    uint64_t values[DEEPEST_EXPRESSION];
    size_t depth;
} Evaluation;

static bool push(Evaluation *evaluation, uint64_t value) {
    if (evaluation->depth == DEEPEST_EXPRESSION)
        return false;
    evaluation->values[evaluation->depth++] = value;
    return true;
}

/* The binary operators that compilers, linkers and hand-written cryptography use. */
static bool combine(uint8_t code, uint64_t *left, uint64_t right) {
    switch (code) {
    case DW_OP_plus:
        *left += right;
        return true;
    case DW_OP_minus:
        *left -= right;
        return true;
    case DW_OP_mul:
        *left *= right;
        return true;
    case DW_OP_and:
        *left &= right;
        return true;
    case DW_OP_shl:
        *left <<= right % 64;
        return true;
    case DW_OP_ge:
        *left = (int64_t)*left >= (int64_t)right;
        return true;
    case DW_OP_drop:
        return true;
    default:
        return false;
    }
}

static bool evaluate(Evaluation *evaluation, Operation operation) {
    const MachineState *callee = evaluation->callee;
    uint64_t operand = (uint64_t)(int64_t)operation.operand;
    if (operation.code == DW_OP_consts)
        return push(evaluation, operand);
    if (operation.code == DW_OP_call_frame_cfa)
        return push(evaluation, evaluation->frame_address);
    if (operation.code == DW_OP_bregx)
        return callee->known >> operation.source & 1 &&
               push(evaluation, callee->registers[operation.source] + operand);
    if (!evaluation->depth)
        return false;
    uint64_t *top = &evaluation->values[evaluation->depth - 1];
    if (operation.code == DW_OP_deref)
        return machine_read(callee, *top, top);
    if (operation.code == DW_OP_plus_uconst)
        return combine(DW_OP_plus, top, operand);
    return --evaluation->depth && combine(operation.code, top - 1, *top);
}

/* An epilogue's rules still point to the slots that it has popped. Those lie below the copy, and
 * the registers have their values back. */
static bool was_popped(const Evaluation *evaluation, uint8_t target) {
    const MachineState *callee = evaluation->callee;
    return target != REGISTER_IP && !callee->is_in_call && evaluation->depth &&
           evaluation->values[evaluation->depth - 1] < callee->stack_start;
}

Unwound frame_rule_apply(const FrameRule *rule, const Operations *operations, MachineState *state) {
    if (!rule->count || rule->is_outermost)
        return rule->count ? UNWIND_OUTERMOST : UNWIND_NO_RULE;
    const MachineState callee = *state;
    Evaluation evaluation = {.callee = &callee};
    state->known &= ~(1U << REGISTER_IP);
    bool is_sound = true;
    for (uint32_t i = rule->first; i < rule->first + rule->count; i++) {
        Operation operation = operations->items[i];
        if (operation.code != SET_FRAME_ADDRESS && operation.code != SET_REGISTER) {
            is_sound = is_sound && evaluate(&evaluation, operation);
            continue;
        }
        uint8_t target = operation.code == SET_REGISTER ? operation.source : REGISTER_SP;
        if (is_sound && evaluation.depth) {
            state->registers[target] = evaluation.values[evaluation.depth - 1];
            state->known |= 1U << target;
        } else if (target == REGISTER_SP) {
            return UNWIND_LOST;
        } else if (!was_popped(&evaluation, target)) {
            state->known &= ~(1U << target);
        }
        if (operation.code == SET_FRAME_ADDRESS)
            evaluation.frame_address = state->registers[REGISTER_SP];
        evaluation.depth = 0;
        is_sound = true;
    }
    state->is_in_call = !rule->is_signal;
    return state->known >> REGISTER_IP & 1 ? UNWIND_DONE : UNWIND_LOST;
}
