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

void image_open(Image *image, Wanted wanted) {
    wanted.opened = &image->opened;
    image->elf = search_binary(&wanted, &image->is_changed);
    if (!image->elf && text_is(wanted.path, "[vdso]"))
        use_own_vdso(image, &wanted);
    if (image->elf)
        image->debug = search_debug_file(&wanted, image->elf);
}

void image_read_symbols(Image *image) {
    image->is_stripped = !elf_add_symbols(image->debug, ".symtab", &image->symbols) &&
                         !elf_add_symbols(image->elf, ".symtab", &image->symbols);
    elf_add_symbols(image->elf, ".dynsym", &image->symbols);
    elf_add_plt_symbols(image->elf, &image->symbols);
    symbol_table_finish(&image->symbols);
}

void image_free(Image *image) {
    ARRAY_FREE(image->symbols);
    elf_end(image->debug);
    elf_end(image->elf);
    buffer_free(&image->own_vdso);
    file_stamps_free(&image->opened);
    *image = (Image){0};
}
