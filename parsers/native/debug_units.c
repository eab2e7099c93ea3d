#include "parsers/native/debug_units.h"

#include "model/base/id_index.h"
#include "model/base/sorted.h"
#include "parsers/native/search.h"

#include <dwarf.h>
#include <elfutils/libdwelf.h>

bool debug_ranges_add(DebugRanges *ranges, Dwarf_Die *entry, uint32_t item) {
    size_t before = ranges->count;
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(entry, at, &base, &start, &end)) > 0;)
        if (start && start < end) /* the linker leaves discarded code at address zero */
            ARRAY_PUSH(*ranges, (DebugRange){start, end, item});
    return ranges->count > before;
}

static int compare_ranges(const void *left, const void *right) {
    const DebugRange *a = left, *b = right;
    return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(b->item, a->item);
}

void debug_ranges_sort(DebugRanges *ranges) {
    ARRAY_SORT(*ranges, compare_ranges);
}

uint32_t debug_ranges_find(const DebugRanges *ranges, uint64_t address) {
    size_t low = ARRAY_COUNT_UP_TO(*ranges, start, address);
    return low && address < ranges->items[low - 1].end ? ranges->items[low - 1].item : NO_ID;
}

/* Each unit is asked for its ranges, because clang writes no .debug_aranges. */
static void index_units(DebugUnits *units) {
    Dwarf_Die entry;
    for (Dwarf_CU *unit = NULL;
         dwarf_get_units(units->dwarf, unit, &unit, NULL, NULL, &entry, NULL) == 0;)
        if (entry.addr && debug_ranges_add(&units->ranges, &entry, (uint32_t)units->all.count))
            ARRAY_PUSH(units->all, entry);
    debug_ranges_sort(&units->ranges);
}

/* Left to itself, libdw would open whatever the link names, and keep the descriptor. */
static bool attach_shared_file(DebugUnits *units, const char *root) {
    const char *path;
    const void *id;
    ssize_t length = dwelf_dwarf_gnu_debugaltlink(units->dwarf, &path, &id);
    if (length <= 0)
        return length == 0;
    Wanted wanted = {root, text_of(path), build_id_of((Text){id, (size_t)length}), NULL};
    units->shared_file = search_shared_debug_file(&wanted);
    if (units->shared_file)
        units->shared = dwarf_begin_elf(units->shared_file, DWARF_C_READ, NULL);
    if (units->shared)
        dwarf_setalt(units->dwarf, units->shared);
    return units->shared;
}

bool debug_units_open(DebugUnits *units, Elf *elf, const char *root) {
    units->dwarf = elf ? dwarf_begin_elf(elf, DWARF_C_READ, NULL) : NULL;
    if (units->dwarf && attach_shared_file(units, root))
        index_units(units);
    if (!units->all.count)
        debug_units_close(units);
    return units->dwarf;
}

void debug_units_close(DebugUnits *units) {
    dwarf_end(units->dwarf);
    dwarf_end(units->shared);
    elf_end(units->shared_file);
    ARRAY_FREE(units->all);
    ARRAY_FREE(units->ranges);
    *units = (DebugUnits){0};
}

static const char *split_file_name(Dwarf_Die *unit) {
    Dwarf_Attribute attribute;
    return dwarf_attr(unit, DW_AT_dwo_name, &attribute) ||
                   dwarf_attr(unit, DW_AT_GNU_dwo_name, &attribute)
               ? dwarf_formstring(&attribute)
               : NULL;
}

Dwarf_Die debug_unit_contents(Dwarf_Die *unit) {
    if (!split_file_name(unit))
        return *unit;
    /* libdw would open the split file without checking what it is, so check first. */
    Buffer path = {0};
    debug_unit_path(unit, text_of(split_file_name(unit)), &path);
    Dwarf_Die split = {0};
    if (text_first(buffer_text(&path)) == '/' && elf_file_is_at(buffer_string(&path)))
        dwarf_cu_info(unit->cu, NULL, NULL, NULL, &split, NULL, NULL, NULL);
    buffer_free(&path);
    return split.addr ? split : *unit;
}

const char *debug_unit_missing_file(Dwarf_Die *unit) {
    return debug_unit_contents(unit).addr == unit->addr ? split_file_name(unit) : NULL;
}

void debug_unit_path(Dwarf_Die *unit, Text name, Buffer *path) {
    Dwarf_Attribute attribute;
    Text directory =
        text_of(dwarf_formstring(dwarf_attr_integrate(unit, DW_AT_comp_dir, &attribute)));
    buffer_clear(path);
    if (directory.length && text_first(name) != '/') {
        buffer_printf(path, "%.*s/", TEXT_ARGS(directory));
        /* libdw has joined some names already, which shows only if the directory is relative. */
        text_take_prefix(&name, buffer_string(path));
        text_take_prefix(&name, "./");
    }
    buffer_add(path, name);
}
