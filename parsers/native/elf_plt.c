/* PLT entries have no symbols. Each is named after the relocation of the slot it jumps through. */
#include "model/base/id_map.h"
#include "parsers/native/elf_symbols.h"

typedef struct {
    Elf *elf;
    SymbolTable *table;
    ARRAY(const char *) targets; /* by relocation; NULL when it has no name */
    IdMap by_slot;               /* indexes of `targets` */
    IdMap by_start;              /* indexes of `table`, filled on first use */
} Plt;

/* A slot that an indirect function fills has the address of its resolver in place of a symbol. */
static const char *name_at(Plt *plt, uint64_t address) {
    if (!plt->by_start.count)
        for (uint32_t i = 0; i < plt->table->count; i++)
            id_map_set(&plt->by_start, plt->table->items[i].start, i);
    uint32_t index = id_map_get(&plt->by_start, address);
    return index < plt->table->count ? plt->table->items[index].name : NULL;
}

static bool get_relocation(Elf_Data *data, int index, GElf_Rela *relocation) {
    GElf_Rel plain;
    if (data->d_type == ELF_T_RELA)
        return gelf_getrela(data, index, relocation);
    if (!gelf_getrel(data, index, &plain))
        return false;
    *relocation = (GElf_Rela){plain.r_offset, plain.r_info, 0};
    return true;
}

/* `only_type` is a relocation type, or 0 for all. */
static void read_targets(Plt *plt, const char *section, uint32_t only_type) {
    GElf_Shdr header, symbols_header = {0};
    Elf_Data *data = elf_getdata(elf_file_section(plt->elf, section, &header), NULL);
    if (!data)
        return;
    Elf_Scn *symbols = elf_getscn(plt->elf, header.sh_link);
    gelf_getshdr(symbols, &symbols_header);
    GElf_Rela relocation;
    for (int i = 0; get_relocation(data, i, &relocation); i++) {
        if (only_type && GELF_R_TYPE(relocation.r_info) != only_type)
            continue;
        GElf_Sym symbol;
        int index = (int)GELF_R_SYM(relocation.r_info);
        const char *name = index && gelf_getsym(elf_getdata(symbols, NULL), index, &symbol)
                               ? elf_strptr(plt->elf, symbols_header.sh_link, symbol.st_name)
                               : name_at(plt, (uint64_t)relocation.r_addend);
        id_map_set(&plt->by_slot, relocation.r_offset, (uint32_t)plt->targets.count);
        ARRAY_PUSH(plt->targets, name);
    }
}

static void add_entry(Plt *plt, uint64_t start, uint64_t size, size_t target) {
    const char *name = target < plt->targets.count ? plt->targets.items[target] : NULL;
    if (name && name[0])
        symbol_table_add(plt->table, (Symbol){.start = start,
                                              .end = start + size,
                                              .name = name,
                                              .binding = BINDING_GLOBAL,
                                              .is_plt = true});
}

static bool take_operand(Text *code, int32_t *operand) {
    if (code->length < sizeof *operand)
        return false;
    memcpy(operand, code->start, sizeof *operand);
    *code = text_from(*code, sizeof *operand);
    return true;
}

/* Linkers order x86-64 entries and their relocations differently, so the code has to tell. */
static uint32_t x86_64_target(const Plt *plt, Text entry, uint64_t address) {
    static const char ENDBR64[] = "\xf3\x0f\x1e\xfa", BND[] = "\xf2", PUSH[] = "\x68",
                      LOAD_R11[] = "\x41\xbb", JUMP_THROUGH_SLOT[] = "\xff\x25";
    Text code = entry;
    int32_t operand;
    text_take_prefix(&code, ENDBR64);
    if (text_take_prefix(&code, PUSH) || text_take_prefix(&code, LOAD_R11))
        return take_operand(&code, &operand) ? (uint32_t)operand : NO_ID;
    text_take_prefix(&code, BND);
    if (!text_take_prefix(&code, JUMP_THROUGH_SLOT) || !take_operand(&code, &operand))
        return NO_ID;
    return id_map_get(&plt->by_slot, address + (entry.length - code.length) + (uint64_t)operand);
}

static void add_x86_64_entries(Plt *plt, const char *section) {
    GElf_Shdr header = {0};
    Text code = elf_section_bytes(elf_file_section(plt->elf, section, &header));
    size_t size = header.sh_entsize == 8 ? 8 : 16;
    for (size_t at = 0; at < code.length; at += size) {
        uint64_t start = header.sh_addr + at;
        add_entry(plt, start, size,
                  x86_64_target(plt, text_before(text_from(code, at), size), start));
    }
}

/* A section of any other size has a layout that is not known, and stays unnamed. */
static void add_entries_in_order(Plt *plt, const char *section, uint64_t skipped, uint64_t size) {
    GElf_Shdr header;
    if (!elf_file_section(plt->elf, section, &header) ||
        header.sh_size != skipped + size * plt->targets.count)
        return;
    for (size_t i = 0; i < plt->targets.count; i++)
        add_entry(plt, header.sh_addr + skipped + i * size, size, i);
}

void elf_add_plt_symbols(Elf *elf, SymbolTable *table) {
    GElf_Ehdr file;
    if (!gelf_getehdr(elf, &file))
        return;
    Plt plt = {.elf = elf, .table = table};
    read_targets(&plt, ".rela.plt", 0);
    read_targets(&plt, ".rel.plt", 0);
    if (file.e_machine == EM_X86_64) {
        read_targets(&plt, ".rela.dyn", R_X86_64_GLOB_DAT);
        add_x86_64_entries(&plt, ".plt");
        add_x86_64_entries(&plt, ".plt.sec");
        add_x86_64_entries(&plt, ".plt.got");
    } else if (file.e_machine == EM_386) {
        add_entries_in_order(&plt, ".plt", 16, 16);
        add_entries_in_order(&plt, ".plt.sec", 0, 16);
    } else if (file.e_machine == EM_ARM) {
        add_entries_in_order(&plt, ".plt", 20, 12);
    } else if (file.e_machine == EM_AARCH64 || file.e_machine == EM_RISCV) {
        add_entries_in_order(&plt, ".plt", 32, 16);
    }
    ARRAY_FREE(plt.targets);
    id_map_free(&plt.by_slot);
    id_map_free(&plt.by_start);
}
