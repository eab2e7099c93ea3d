#include "parsers/native/image.h"

#include "parsers/native/elf_symbols.h"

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

void image_load(Image *image, const Wanted *wanted, bool with_lines) {
    image->elf = search_binary(wanted, &image->is_changed);
    if (!image->elf && text_is(wanted->path, "[vdso]"))
        use_own_vdso(image, wanted);
    if (!image->elf)
        return;
    image->debug = search_debug_file(wanted, image->elf);
    image->is_stripped = !elf_add_symbols(image->debug, ".symtab", &image->symbols) &&
                         !elf_add_symbols(image->elf, ".symtab", &image->symbols);
    elf_add_symbols(image->elf, ".dynsym", &image->symbols);
    elf_add_plt_symbols(image->elf, &image->symbols);
    symbol_table_finish(&image->symbols);
    if (with_lines)
        image->lines = source_lines_open(image->debug, wanted->root);
    if (with_lines && !image->lines)
        image->lines = source_lines_open(image->elf, wanted->root);
}

void image_free(Image *image) {
    source_lines_free(image->lines);
    ARRAY_FREE(image->symbols);
    elf_end(image->debug);
    elf_end(image->elf);
    buffer_free(&image->own_vdso);
}
