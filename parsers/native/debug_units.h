/* A file's DWARF, with its translation units by address. */
#pragma once

#include "model/base/memory.h"
#include "parsers/native/elf_file.h"

#include <elfutils/libdw.h>

typedef struct {
    uint64_t start, end;
    uint32_t item;
} DebugRange;

typedef ARRAY(DebugRange) DebugRanges;

/* Adds those of the entry, and returns whether it has any. */
bool debug_ranges_add(DebugRanges *ranges, Dwarf_Die *entry, uint32_t item);
void debug_ranges_sort(DebugRanges *ranges);
/* Of sorted ranges. NO_ID if none holds the address. */
uint32_t debug_ranges_find(const DebugRanges *ranges, uint64_t address);

typedef struct {
    Dwarf *dwarf, *shared;
    Elf *shared_file;
    ARRAY(Dwarf_Die) all;
    DebugRanges ranges;
} DebugUnits;

/* Fills zeroed units. False, and they are still zeroed, when the file has no usable debug
 * information. `root` is as in a search. */
bool debug_units_open(DebugUnits *units, Elf *elf, const char *root);
void debug_units_close(DebugUnits *units);

/* The entry that has the unit's functions below it, which -gsplit-dwarf moves to another file. */
Dwarf_Die debug_unit_contents(Dwarf_Die *unit);
/* That file's name, if the unit names one and it was not found. */
const char *debug_unit_missing_file(Dwarf_Die *unit);
/* Replaces `path` with that of a file that the unit names. */
void debug_unit_path(Dwarf_Die *unit, Text name, Buffer *path);
