/* From an address in a binary to its frame, and on to its caller. */
#include "parsers/native/binaries_state.h"

static FunctionId add_function(Binaries *binaries, const Binary *binary, Function function) {
    if (binary->kind != KIND_FILE && binary->kind != KIND_JIT)
        function.flags |= FUNCTION_KERNEL;
    return builder_function(binaries->parse->builder, &function);
}

static Function describe(Binaries *binaries, const Binary *binary, const Symbol *symbol) {
    Parse *parse = binaries->parse;
    Buffer raw = {0};
    image_spell_function(symbol, text_at(binaries, binary->module), &raw);
    Function function = symbols_describe(parse->symbols, buffer_text(&raw), binary->module);
    buffer_clear(&binaries->scratch);
    if (symbol_demangle(buffer_text(&raw), false, &binaries->scratch)) {
        function.full_name = function.name;
        function.name = builder_string(parse->builder, buffer_text(&binaries->scratch));
    }
    /* A runtime compiles one function many times over. */
    if (binary->kind != KIND_JIT)
        function.variant += symbol->namesakes;
    buffer_free(&raw);
    return function;
}

static FunctionId named_function(Binaries *binaries, Binary *binary, const Symbol *symbol) {
    FunctionId id = id_map_get(&binary->functions, symbol->start);
    if (id == NO_ID) {
        id = add_function(binaries, binary, describe(binaries, binary, symbol));
        id_map_set(&binary->functions, symbol->start, id);
    }
    return id;
}

/* A BPF program has no symbols, but its mapping bears its name. */
static FunctionId unnamed_function(Binaries *binaries, Binary *binary) {
    if (binary->unknown != NO_ID)
        return binary->unknown;
    Function function = {.name = binary->module, .module = binary->module};
    if (binary->kind != KIND_BPF) {
        FunctionId id = symbols_unknown(binaries->parse->symbols, binary->module);
        function = builder_profile(binaries->parse->builder)->functions.items[id];
    }
    binary->unknown = add_function(binaries, binary, function);
    return binary->unknown;
}

/* Memory is reused for other code, so its addresses are looked up every time. */
static FunctionId dumped_function(Binaries *binaries, Binary *binary, uint64_t address) {
    const JitCode *code = jit_dump_find(&binary->dump, address);
    const char *name = code ? binary->dump.names.bytes + code->name_at : "";
    return *name ? named_function(binaries, binary, &(Symbol){code->name_at, .name = name})
                 : unnamed_function(binaries, binary);
}

static const Symbol *find_symbol(Binary *binary, uint64_t place, uint64_t *address) {
    *address = place + binary->bias;
    if (binary->kind != KIND_FILE)
        return binary->symbols ? symbol_table_find(binary->symbols, *address) : NULL;
    return elf_file_address(binary->image.elf, place, address)
               ? image_find_function(&binary->image, *address)
               : NULL;
}

static FrameId resolve(Binaries *binaries, Binary *binary, uint64_t place, bool is_return_address) {
    Builder *builder = binaries->parse->builder;
    uint64_t address = 0;
    const Symbol *symbol = find_symbol(binary, place, &address);
    *(symbol && symbol->name[0] ? &binary->named_places : &binary->unnamed_places) += 1;
    FrameId entry = builder_entry(builder, symbol ? named_function(binaries, binary, symbol)
                                                  : unnamed_function(binaries, binary));
    if (!symbol || binary->kind != KIND_FILE)
        return entry;
    bool follows_call = is_return_address && address > symbol->start;
    return builder_new_address(
        builder, entry, (Address){place, binary->module_id, NO_ID, .is_return = follows_call});
}

static uint64_t place_of(const Mapping *mapping, uint64_t address) {
    if (mapping->binary->kind == KIND_FILE)
        return address - mapping->start + mapping->offset;
    return mapping->binary->kind == KIND_KERNEL_MODULE ? address - mapping->start : address;
}

FrameId binaries_frame(Binaries *binaries, const Mapping *mapping, uint64_t address, Reach reach) {
    Builder *builder = binaries->parse->builder;
    Binary *binary = mapping->binary;
    if (!binary) {
        if (binaries->nowhere == NO_ID)
            binaries->nowhere =
                builder_entry(builder, symbols_unknown(binaries->parse->symbols, 0));
        return binaries->nowhere;
    }
    if (!binary->is_loaded)
        binary_load(binaries, binary);
    binary->uses[reach != REACH_SAMPLED]++;
    binaries->uses[reach != REACH_SAMPLED]++;
    if (binary->dump.code.count)
        return builder_entry(builder, dumped_function(binaries, binary, address));
    uint64_t place = place_of(mapping, address);
    IdMap *frames = &binary->frames[reach == REACH_RETURN && binary->image.elf];
    FrameId frame = id_map_get(frames, place);
    if (frame == NO_ID) {
        frame = resolve(binaries, binary, place, reach == REACH_RETURN);
        id_map_set(frames, place, frame);
    }
    return frame;
}

Mapping binaries_map_from_base(Binaries *binaries, Binary *binary, uint64_t address) {
    if (!binary->is_loaded)
        binary_load(binaries, binary);
    Elf *elf = binary->image.elf;
    Mapping mapping = {address, address + 1, UINT64_MAX, binary};
    elf_file_offset(elf, elf_file_base(elf) + address, &mapping.offset);
    return mapping;
}

void binaries_count_samples(Binaries *binaries, Binary *binary, size_t count) {
    binaries->uses[0] += count;
    if (binary)
        binary->uses[0] += count;
}

Unwound binaries_unwind(Binaries *binaries, const Mapping *mapping, uint64_t address,
                        MachineState *state) {
    Binary *binary = mapping->binary;
    if (binary && binary->kind == KIND_JIT)
        return unwind_by_frame_pointer(state);
    if (binary && !binary->is_loaded)
        binary_load(binaries, binary);
    if (!binary || !binary->image.elf)
        return UNWIND_LOST;
    if (!binary->unwinder)
        binary->unwinder = unwinder_create(&binary->image);
    return unwinder_step(binary->unwinder, place_of(mapping, address), state);
}
