#include "parsers/native/source_lines.h"

#include "model/base/memory.h"
#include "parsers/native/search.h"

#include <dwarf.h>
#include <elfutils/libdwelf.h>

typedef struct {
    uint64_t start, end;
    Dwarf_Off unit;
} UnitRange;

struct SourceLines {
    Dwarf *dwarf, *shared;
    Elf *shared_file;
    ARRAY(UnitRange) ranges; /* sorted */
};

static int compare_ranges(const void *left, const void *right) {
    const UnitRange *a = left, *b = right;
    return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(b->unit, a->unit);
}

/* Each unit is asked for its ranges, because clang writes no .debug_aranges. */
static void index_units(SourceLines *lines) {
    Dwarf_Die die;
    for (Dwarf_CU *unit = NULL;
         dwarf_get_units(lines->dwarf, unit, &unit, NULL, NULL, &die, NULL) == 0;) {
        Dwarf_Addr base, start, end;
        for (ptrdiff_t at = 0; die.addr && (at = dwarf_ranges(&die, at, &base, &start, &end)) > 0;)
            if (start && start < end) /* the linker leaves discarded code at address zero */
                ARRAY_PUSH(lines->ranges, (UnitRange){start, end, dwarf_dieoffset(&die)});
    }
    ARRAY_SORT(lines->ranges, compare_ranges);
}

/* Left to itself, libdw would open whatever the link names, and keep the descriptor. */
static bool attach_shared_file(SourceLines *lines, const char *root) {
    const char *path;
    const void *id;
    ssize_t length = dwelf_dwarf_gnu_debugaltlink(lines->dwarf, &path, &id);
    if (length <= 0)
        return length == 0;
    Wanted wanted = {root, text_of(path), build_id_of((Text){id, (size_t)length}), NULL};
    lines->shared_file = search_shared_debug_file(&wanted);
    if (lines->shared_file)
        lines->shared = dwarf_begin_elf(lines->shared_file, DWARF_C_READ, NULL);
    if (lines->shared)
        dwarf_setalt(lines->dwarf, lines->shared);
    return lines->shared;
}

SourceLines *source_lines_open(Elf *elf, const char *root) {
    if (!elf)
        return NULL;
    SourceLines *lines = NEW(SourceLines, 1);
    lines->dwarf = dwarf_begin_elf(elf, DWARF_C_READ, NULL);
    if (lines->dwarf && attach_shared_file(lines, root))
        index_units(lines);
    if (lines->ranges.count)
        return lines;
    source_lines_free(lines);
    return NULL;
}

void source_lines_free(SourceLines *lines) {
    if (!lines)
        return;
    dwarf_end(lines->dwarf);
    dwarf_end(lines->shared);
    elf_end(lines->shared_file);
    ARRAY_FREE(lines->ranges);
    free(lines);
}

static bool find_unit(const SourceLines *lines, uint64_t address, Dwarf_Die *unit) {
    size_t low = 0, high = lines->ranges.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (lines->ranges.items[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low && address < lines->ranges.items[low - 1].end &&
           dwarf_offdie(lines->dwarf, lines->ranges.items[low - 1].unit, unit);
}

static void set_path(Buffer *file, Dwarf_Die *unit, Text name) {
    Dwarf_Attribute attribute;
    Text directory = text_of(dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute)));
    buffer_clear(file);
    if (directory.length && text_first(name) != '/') {
        buffer_printf(file, "%.*s/", TEXT_ARGS(directory));
        /* libdw has joined some names already, which shows only if the directory is relative. */
        text_take_prefix(&name, buffer_string(file));
        text_take_prefix(&name, "./");
    }
    buffer_add(file, name);
}

uint32_t source_lines_find(SourceLines *lines, uint64_t address, Buffer *file) {
    Dwarf_Die unit;
    Dwarf_Line *line = find_unit(lines, address, &unit) ? dwarf_getsrc_die(&unit, address) : NULL;
    const char *name = line ? dwarf_linesrc(line, NULL, NULL) : NULL;
    int number;
    if (!name || dwarf_lineno(line, &number) != 0 || number <= 0)
        return 0;
    set_path(file, &unit, text_of(name));
    return (uint32_t)number;
}
