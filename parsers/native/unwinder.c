#include "parsers/native/unwinder.h"

#include "model/base/id_map.h"
#include "parsers/native/frame_rule.h"

#include <elfutils/libdw.h>

struct Unwinder {
    const Image *image;
    Dwarf_CFI *eh_frame;
    Dwarf *dwarf; /* open only if it has a .debug_frame, as Go's programs do */
    IdMap rule_of_offset;
    ARRAY(FrameRule) rules;
    Operations operations;
};

Unwinder *unwinder_create(const Image *image) {
    Unwinder *unwinder = NEW(Unwinder, 1);
    unwinder->image = image;
    unwinder->eh_frame = dwarf_getcfi_elf(image->elf);
    return unwinder;
}

void unwinder_free(Unwinder *unwinder) {
    if (!unwinder)
        return;
    if (unwinder->eh_frame)
        dwarf_cfi_end(unwinder->eh_frame);
    dwarf_end(unwinder->dwarf);
    id_map_free(&unwinder->rule_of_offset);
    ARRAY_FREE(unwinder->rules);
    ARRAY_FREE(unwinder->operations);
    free(unwinder);
}

static Dwarf_CFI *debug_frame(Unwinder *unwinder) {
    Elf *files[] = {unwinder->image->elf, unwinder->image->debug};
    GElf_Shdr header;
    for (size_t i = 0; !unwinder->dwarf && i < COUNT_OF(files); i++)
        if (elf_file_section(files[i], ".debug_frame", &header))
            unwinder->dwarf = dwarf_begin_elf(files[i], DWARF_C_READ, NULL);
    return dwarf_getcfi(unwinder->dwarf);
}

static FrameRule find_rule(Unwinder *unwinder, uint64_t offset) {
    uint64_t address = 0;
    if (!elf_file_address(unwinder->image->elf, offset, &address))
        return (FrameRule){0};
    Dwarf_Frame *frame = NULL;
    if (dwarf_cfi_addrframe(unwinder->eh_frame, address, &frame) == 0 ||
        dwarf_cfi_addrframe(debug_frame(unwinder), address, &frame) == 0) {
        FrameRule rule = frame_rule_read(frame, &unwinder->operations);
        free(frame);
        return rule;
    }
    /* lld and mold write no rules for their stubs. */
    const Symbol *symbol = symbol_table_find(&unwinder->image->symbols, address);
    return symbol && symbol->is_plt ? frame_rule_at_entry(&unwinder->operations) : (FrameRule){0};
}

static const FrameRule *rule_at(Unwinder *unwinder, uint64_t offset) {
    uint32_t id = id_map_number(&unwinder->rule_of_offset, offset);
    if (id == unwinder->rules.count)
        ARRAY_PUSH(unwinder->rules, find_rule(unwinder, offset));
    return &unwinder->rules.items[id];
}

Unwound unwinder_step(Unwinder *unwinder, uint64_t offset, MachineState *state) {
    Unwound end = frame_rule_apply(rule_at(unwinder, offset), &unwinder->operations, state);
    if (end != UNWIND_NO_RULE)
        return end;
    /* Assembly code, such as V8's builtins, often has no rules. The ABI has start-up code clear the
     * frame pointer. */
    bool is_outermost = state->known >> REGISTER_BP & 1 && !state->registers[REGISTER_BP];
    return is_outermost ? UNWIND_OUTERMOST : unwind_by_frame_pointer(state);
}

Unwound unwind_by_frame_pointer(MachineState *state) {
    uint64_t *registers = state->registers;
    uint64_t frame = registers[REGISTER_BP];
    if (!(state->known >> REGISTER_BP & 1) || frame < registers[REGISTER_SP] ||
        !machine_read(state, frame, &registers[REGISTER_BP]) ||
        !machine_read(state, frame + sizeof frame, &registers[REGISTER_IP]))
        return UNWIND_LOST;
    registers[REGISTER_SP] = frame + 2 * sizeof frame;
    state->known = 1U << REGISTER_BP | 1U << REGISTER_SP | 1U << REGISTER_IP;
    state->is_in_call = true;
    return UNWIND_DONE;
}
