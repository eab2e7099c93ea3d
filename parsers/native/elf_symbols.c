#include "parsers/native/elf_symbols.h"

static bool names_code(const GElf_Sym *symbol, const char *name, const GElf_Shdr *home) {
    int type = GELF_ST_TYPE(symbol->st_info), visibility = GELF_ST_VISIBILITY(symbol->st_other);
    if (!name || !name[0] || !(home->sh_flags & SHF_ALLOC))
        return false;
    if (type == STT_FUNC || type == STT_GNU_IFUNC)
        return true;
    /* Assembly leaves plain labels. On Arm and RISC-V, "$x" and the like mark no function. */
    bool is_label = type == STT_NOTYPE && name[0] != '$' && visibility != STV_HIDDEN &&
                    visibility != STV_INTERNAL;
    return (home->sh_flags & SHF_EXECINSTR) && (is_label || type == STT_OBJECT);
}

static Binding binding_of(const GElf_Sym *symbol) {
    int binding = GELF_ST_BIND(symbol->st_info);
    return binding == STB_WEAK     ? BINDING_WEAK
           : binding == STB_GLOBAL ? BINDING_GLOBAL
                                   : BINDING_LOCAL;
}

bool elf_add_symbols(Elf *elf, const char *section, SymbolTable *table) {
    GElf_Ehdr file;
    GElf_Shdr header, home;
    Elf_Data *data = elf_getdata(elf_file_section(elf, section, &header), NULL);
    if (!data || !gelf_getehdr(elf, &file))
        return false;
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(data, i, &symbol); i++) {
        const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
        if (symbol.st_shndx >= SHN_LORESERVE ||
            !gelf_getshdr(elf_getscn(elf, symbol.st_shndx), &home) ||
            !names_code(&symbol, name, &home))
            continue;
        /* The lowest bit marks Thumb code. */
        uint64_t start = file.e_machine == EM_ARM ? symbol.st_value & ~1ULL : symbol.st_value;
        uint64_t end = symbol.st_size ? start + symbol.st_size : home.sh_addr + home.sh_size;
        symbol_table_add(table, (Symbol){.start = start,
                                         .end = end,
                                         .name = name,
                                         .binding = (uint8_t)binding_of(&symbol),
                                         .is_unsized = !symbol.st_size});
    }
    return true;
}
