#include "parsers/native/image.h"

#include "parsers/native/eh_frame.h"
#include "parsers/native/elf_symbols.h"

#include <inttypes.h>

/* A recording that was piped or cut short has no build ids, and is taken to be this machine's. */
static void use_own_vdso(Image *image, const Wanted *wanted) {
    if (wanted->root[0] && !build_id_is_known(&wanted->build_id))
        return;
    Elf *elf = elf_file_open_own_vdso(&image->own_vdso);
    BuildId id = elf_file_build_id(elf);
    if (build_id_accepts(&wanted->build_id, &id))
        image->elf = elf;
    else
        elf_end(elf);
}

void image_open(Image *image, Wanted wanted) {
    wanted.opened = &image->opened;
    image->elf = search_binary(&wanted, &image->is_changed);
    if (image->elf && image->opened.count)
        image->file = ARRAY_LAST(image->opened);
    if (!image->elf && text_is(wanted.path, "[vdso]"))
        use_own_vdso(image, &wanted);
    if (image->elf)
        image->debug = search_debug_file(&wanted, image->elf);
}

static Elf *embedded_symbols(Image *image) {
    if (!image->embedded)
        image->embedded = elf_file_open_embedded(image->elf, &image->embedded_bytes);
    return image->embedded;
}

void image_read_symbols(Image *image) {
    if (image->has_symbols)
        return;
    image->has_symbols = true;
    image->is_stripped = !elf_add_symbols(image->debug, ".symtab", &image->symbols) &&
                         !elf_add_symbols(image->elf, ".symtab", &image->symbols) &&
                         !elf_add_symbols(embedded_symbols(image), ".symtab", &image->symbols);
    elf_add_symbols(image->elf, ".dynsym", &image->symbols);
    elf_add_plt_symbols(image->elf, &image->symbols);
    symbol_table_finish(&image->symbols);
}

void image_forget_symbols(Image *image) {
    ARRAY_FREE(image->symbols);
    ARRAY_FREE(image->extents);
    image->has_symbols = image->has_extents = false;
}

void image_free(Image *image) {
    image_forget_symbols(image);
    elf_end(image->embedded);
    elf_end(image->debug);
    elf_end(image->elf);
    buffer_free(&image->own_vdso);
    buffer_free(&image->embedded_bytes);
    file_stamps_free(&image->opened);
    *image = (Image){0};
}

const Symbol *image_find_function(Image *image, uint64_t address) {
    image_read_symbols(image);
    const Symbol *symbol = symbol_table_find(&image->symbols, address);
    if (symbol)
        return symbol;
    if (!image->has_extents)
        eh_frame_list_functions(image->elf, &image->extents);
    image->has_extents = true;
    return symbol_table_find(&image->extents, address);
}

void image_spell_function(const Symbol *function, Text path, Buffer *out) {
    if (function->name[0])
        buffer_printf(out, "%s%s", function->name, function->is_plt ? "@plt" : "");
    else
        buffer_printf(out, UNKNOWN_SYMBOL " (%.*s 0x%" PRIx64 ")", TEXT_ARGS(text_base_name(path)),
                      function->start);
}
