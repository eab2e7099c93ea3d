#include "parsers/native/eh_frame.h"

#include "model/base/id_map.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

enum { FORM_BITS = 0x0f };

/* 0 for the forms that no linker uses here. */
static size_t pointer_size(uint8_t encoding) {
    uint8_t form = encoding & FORM_BITS;
    if (form == DW_EH_PE_sdata4 || form == DW_EH_PE_udata4)
        return sizeof(uint32_t);
    return form == DW_EH_PE_sdata8 || form == DW_EH_PE_udata8 ? sizeof(uint64_t) : 0;
}

/* How the entries that refer to this one write their addresses. Each letter of the augmentation has
 * its bytes in the data. */
static uint8_t address_encoding(const Dwarf_CIE *common) {
    Text data = {(const char *)common->augmentation_data, common->augmentation_data_size};
    for (const char *letter = common->augmentation; *letter && data.length; letter++) {
        uint8_t first = (uint8_t)text_first(data);
        if (*letter == 'R')
            return first;
        if (*letter == 'L' || *letter == 'P')
            data = text_from(data, 1 + (*letter == 'P' ? pointer_size(first) : 0));
    }
    return DW_EH_PE_omit;
}

static uint64_t read_pointer(const uint8_t *at, uint8_t encoding) {
    uint64_t whole = 0;
    uint32_t half = 0;
    if (pointer_size(encoding) == sizeof whole) {
        memcpy(&whole, at, sizeof whole);
        return whole;
    }
    memcpy(&half, at, sizeof half);
    return encoding & DW_EH_PE_signed ? (uint64_t)(int64_t)(int32_t)half : half;
}

/* `here` is the address at which the entry's first field is loaded. */
static void add_function(const Dwarf_FDE *entry, uint8_t encoding, uint64_t here,
                         SymbolTable *table) {
    size_t size = pointer_size(encoding);
    if (!size || (size_t)(entry->end - entry->start) < 2 * size)
        return;
    bool is_relative = (encoding & ~FORM_BITS) == DW_EH_PE_pcrel;
    uint64_t start = read_pointer(entry->start, encoding) + (is_relative ? here : 0);
    uint64_t end = start + read_pointer(entry->start + size, encoding);
    if (start < end)
        symbol_table_add(table, (Symbol){.start = start, .end = end, .name = ""});
}

void eh_frame_list_functions(Elf *elf, SymbolTable *table) {
    GElf_Shdr header;
    Elf_Data *data = elf_rawdata(elf_file_section(elf, ".eh_frame", &header), NULL);
    const unsigned char *identity = (const unsigned char *)elf_getident(elf, NULL);
    IdMap encodings = {0}; /* by the offset of the common entry */
    Dwarf_CFI_Entry entry;
    for (Dwarf_Off at = 0, next = 0;
         data && dwarf_next_cfi(identity, data, true, at, &next, &entry) == 0; at = next) {
        if (dwarf_cfi_cie_p(&entry))
            id_map_set(&encodings, at, address_encoding(&entry.cie));
        else
            add_function(&entry.fde, (uint8_t)id_map_get(&encodings, entry.fde.CIE_pointer),
                         header.sh_addr + (uint64_t)(entry.fde.start - (uint8_t *)data->d_buf),
                         table);
    }
    id_map_free(&encodings);
    symbol_table_finish(table);
}
