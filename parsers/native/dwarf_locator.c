#include "parsers/native/dwarf_locator.h"

#include "model/base/hash.h"
#include "model/base/id_map.h"
#include "parsers/native/source_lines.h"
#include "parsers/shared/symbols.h"

enum { SMALLEST_PAGE = 4096 };
#define AMBIGUOUS (NO_ID - 1)

typedef struct {
    Image image;
    char *root, *path;
    BuildId build_id;
    SourceLines *lines;
    bool has_symbols;
    IdMap by_name; /* indexes of symbols, by name_key() */
} State;

static void close_image(State *state) {
    source_lines_free(state->lines);
    state->lines = NULL;
    image_free(&state->image);
    state->has_symbols = false;
    id_map_free(&state->by_name);
}

static bool open_lines(void *context) {
    State *state = context;
    Image *image = &state->image;
    if (file_stamps_any_overwritten(&image->opened)) {
        close_image(state);
        /* perf's cache may still have that build. */
        if (build_id_is_known(&state->build_id))
            image_open(image, (Wanted){state->root, text_of(state->path), state->build_id, NULL});
    }
    if (!state->lines)
        state->lines = source_lines_open(image->debug, state->root);
    if (!state->lines)
        state->lines = source_lines_open(image->elf, state->root);
    return image->elf != NULL;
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
    if (!state->has_symbols)
        image_read_symbols(&state->image);
    state->has_symbols = true;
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

static uint32_t find_line(void *context, const Address *address, Text function, Buffer *file) {
    State *state = context;
    uint64_t linked = 0;
    bool found = state->lines && (address->into_function == NO_ID
                                      ? elf_file_address(state->image.elf, address->place, &linked)
                                      : find_in_function(state, address, function, &linked));
    return found ? source_lines_find(state->lines, linked - address->is_return, file) : 0;
}

static void release(void *context) {
    State *state = context;
    close_image(state);
    free(state->root);
    free(state->path);
    free(state);
}

static bool has_line_table(Elf *elf) {
    GElf_Shdr header;
    return elf_file_section(elf, ".debug_line", &header) ||
           elf_file_section(elf, ".zdebug_line", &header);
}

bool dwarf_has_lines(const Image *image) {
    return has_line_table(image->debug) || has_line_table(image->elf);
}

Locator *dwarf_locator_create(Image *image, const Wanted *wanted) {
    static const LocatorKind KIND = {open_lines, find_line, release};
    if (!dwarf_has_lines(image)) {
        image_free(image);
        return NULL;
    }
    ARRAY_FREE(image->symbols);
    Buffer path = {0};
    buffer_add(&path, wanted->path);
    State *state = NEW(State, 1);
    *state = (State){.image = *image,
                     .root = memory_copy_string(wanted->root),
                     .path = path.bytes,
                     .build_id = elf_file_build_id(image->elf)};
    *image = (Image){0};
    return locator_create(&KIND, state);
}
