#include "parsers/native/image_locator.h"

#include "model/base/hash.h"
#include "model/base/id_map.h"
#include "parsers/native/debug_scopes.h"
#include "parsers/native/objdump.h"
#include "parsers/shared/symbols.h"

enum { SMALLEST_PAGE = 4096, LARGEST_FUNCTION = 4 << 20 };
#define AMBIGUOUS (NO_ID - 1)

typedef struct {
    Image image;
    char *root, *path;
    BuildId build_id;
    DebugScopes *scopes; /* NULL without debug information */
    bool has_sought_scopes;
    IdMap by_name; /* indexes of symbols, by name_key() */
    ARRAY(MachineCode *) disassembled;
} State;

static void close_image(State *state) {
    debug_scopes_free(state->scopes);
    state->scopes = NULL;
    state->has_sought_scopes = false;
    image_free(&state->image);
    id_map_free(&state->by_name);
}

/* perf's cache may still have that build. */
static void open_again(const State *state, Image *image) {
    if (build_id_is_known(&state->build_id))
        image_open(image, (Wanted){state->root, text_of(state->path), state->build_id, NULL});
}

static bool open_image(void *context) {
    State *state = context;
    if (file_stamps_any_overwritten(&state->image.opened)) {
        close_image(state);
        open_again(state, &state->image);
    }
    return state->image.elf != NULL;
}

static DebugScopes *scopes_of(State *state) {
    if (!state->has_sought_scopes) {
        state->scopes = debug_scopes_open(state->image.debug, state->root);
        if (!state->scopes)
            state->scopes = debug_scopes_open(state->image.elf, state->root);
        state->has_sought_scopes = true;
    }
    return state->scopes;
}

/* Loading a binary moves its code by whole pages. */
static uint64_t name_key(Text name, uint64_t start) {
    return hash_pair(hash_text(name), start % SMALLEST_PAGE);
}

static void index_name(State *state, Text name, uint32_t index) {
    uint64_t key = name_key(name, state->image.symbols.items[index].start);
    uint32_t known = id_map_get(&state->by_name, key);
    id_map_set(&state->by_name, key, known == NO_ID || known == index ? index : AMBIGUOUS);
}

/* Tools print a name mangled, or demangled with or without its parameters. */
static void index_names(State *state) {
    Buffer name = {0};
    for (uint32_t index = 0; index < state->image.symbols.count; index++) {
        Text raw = text_of(state->image.symbols.items[index].name);
        index_name(state, raw, index);
        for (int with_parameters = 0; with_parameters < 2; with_parameters++) {
            buffer_clear(&name);
            if (symbol_demangle(raw, with_parameters, &name))
                index_name(state, buffer_text(&name), index);
        }
    }
    buffer_free(&name);
}

static bool find_in_function(State *state, const Address *address, Text function,
                             uint64_t *linked) {
    image_read_symbols(&state->image);
    const Symbol *symbol = elf_file_address(state->image.elf, address->place, linked)
                               ? symbol_table_find(&state->image.symbols, *linked)
                               : NULL;
    if (symbol && *linked - symbol->start == address->into_function)
        return true;
    if (!state->by_name.count)
        index_names(state);
    uint32_t index =
        id_map_get(&state->by_name, name_key(function, address->place - address->into_function));
    if (index >= AMBIGUOUS)
        return false;
    *linked = state->image.symbols.items[index].start + address->into_function;
    return true;
}

static bool link_address(void *context, const Address *address, Text function, uint64_t *linked) {
    State *state = context;
    *linked = address->place;
    bool found =
        address->is_linked || (address->into_function == NO_ID
                                   ? elf_file_address(state->image.elf, address->place, linked)
                                   : find_in_function(state, address, function, linked));
    *linked -= address->is_return;
    return found;
}

static bool is_inlined(void *state, uint64_t linked) {
    return scopes_of(state) && debug_scopes_is_inlined(scopes_of(state), linked);
}

static Scopes find_scopes(void *state, uint64_t linked, bool with_marks) {
    return scopes_of(state) ? debug_scopes_find(scopes_of(state), linked, with_marks) : (Scopes){0};
}

/* objdump knows no symbols from other files, and names such code after whatever comes before it. */
static void correct_target(Instruction *instruction, Arena *texts, Buffer *scratch) {
    Text text = text_of(instruction->text);
    size_t symbol_at = text_find(text, " <");
    Text symbol = text_from(text, symbol_at);
    if (symbol.length && !text_contains(symbol, "+0x") && !text_contains(symbol, "-0x"))
        return;
    buffer_clear(scratch);
    buffer_printf(scratch, "%.*s <", TEXT_ARGS(text_before(text, symbol_at)));
    if (!symbol_demangle(text_of(instruction->callee), true, scratch))
        buffer_add_string(scratch, instruction->callee);
    buffer_add_byte(scratch, '>');
    instruction->text = arena_copy(texts, buffer_text(scratch));
}

static void name_callees(State *state, MachineCode *code) {
    Buffer name = {0};
    ARRAY_EACH (instruction, code->instructions) {
        uint64_t target = instruction->target;
        bool leaves = target < code->start || target >= code->end || instruction->flow == FLOW_CALL;
        const Symbol *callee = target && leaves ? image_find_function(&state->image, target) : NULL;
        if (!callee)
            continue;
        buffer_clear(&name);
        image_spell_function(callee, text_of(state->path), &name);
        instruction->callee = arena_copy(&code->texts, buffer_text(&name));
        if (target == callee->start)
            correct_target(instruction, &code->texts, &name);
    }
    buffer_free(&name);
}

/* objdump opens the file for itself, so it must not be given a newer build. */
static bool run_objdump(const State *state, MachineCode *code, Progress *progress, Error *error) {
    Image again = {0};
    const Image *image = file_stamp_holds(&state->image.file) ? &state->image : &again;
    if (image == &again)
        open_again(state, &again);
    const char *name = text_base_name(text_of(state->path)).start;
    if (image->file.path)
        objdump_read(image->file.path, code, progress, error);
    else if (state->image.file.path)
        error_set(error,
                  "%s has been changed or removed since the profile was opened. Record it again.",
                  name);
    else
        error_set(error, "%s is in no file that objdump could read.", name);
    image_free(&again);
    return !error_is_set(error);
}

static void free_code(MachineCode *code) {
    ARRAY_FREE(code->instructions);
    arena_free(&code->texts);
    free(code);
}

static bool can_disassemble(const State *state, const Symbol *function, Error *error) {
    if (!function)
        return error_set(error,
                         "%s has no function at the recorded address. If it has been built again, "
                         "record it again.",
                         text_base_name(text_of(state->path)).start);
    return function->end - function->start <= LARGEST_FUNCTION ||
           error_set(error,
                     "This function has more than %d MiB of code, which is too much to list.",
                     LARGEST_FUNCTION >> 20);
}

static const MachineCode *disassemble(void *context, uint64_t linked, Progress *progress,
                                      Error *error) {
    State *state = context;
    ARRAY_EACH (known, state->disassembled)
        if (linked >= (*known)->start && linked < (*known)->end)
            return *known;
    const Symbol *function = image_find_function(&state->image, linked);
    if (!can_disassemble(state, function, error))
        return NULL;
    MachineCode *code = NEW(MachineCode, 1);
    *code = (MachineCode){.start = function->start, .end = function->end};
    if (!run_objdump(state, code, progress, error)) {
        free_code(code);
        return NULL;
    }
    name_callees(state, code);
    ARRAY_PUSH(state->disassembled, code);
    return code;
}

static void release(void *context) {
    State *state = context;
    close_image(state);
    ARRAY_EACH (code, state->disassembled)
        free_code(*code);
    ARRAY_FREE(state->disassembled);
    free(state->root);
    free(state->path);
    free(state);
}

static bool has_line_table(Elf *elf) {
    GElf_Shdr header;
    return elf_file_section(elf, ".debug_line", &header) ||
           elf_file_section(elf, ".zdebug_line", &header);
}

LineSource image_line_source(const Image *image) {
    Elf *elf = has_line_table(image->debug) ? image->debug : image->elf;
    if (!has_line_table(elf))
        return LINES_NONE;
    return elf_file_has_unreadable_dwarf(elf) ? LINES_UNREADABLE : LINES_PRESENT;
}

void image_give_to_module(Image *image, const Wanted *wanted, Module *module) {
    static const LocatorKind KIND = {open_image,  link_address, is_inlined,
                                     find_scopes, disassemble,  release};
    if (!image->elf) {
        module->lines = image->is_changed ? LINES_OF_OTHER_BUILD : LINES_NO_BINARY;
        image_free(image);
        return;
    }
    module->lines = image_line_source(image);
    image_forget_symbols(image);
    Buffer path = {0};
    buffer_add(&path, wanted->path);
    State *state = NEW(State, 1);
    *state = (State){.image = *image,
                     .root = memory_copy_string(wanted->root),
                     .path = path.bytes,
                     .build_id = elf_file_build_id(image->elf)};
    *image = (Image){0};
    module->locator = locator_create(&KIND, state);
}

ModuleId image_add_module(Builder *builder, const Wanted *wanted) {
    Image image = {0};
    image_open(&image, *wanted);
    ModuleId id = builder_new_module(builder, builder_string(builder, wanted->path));
    image_give_to_module(&image, wanted, &builder_profile(builder)->modules.items[id]);
    return id;
}
