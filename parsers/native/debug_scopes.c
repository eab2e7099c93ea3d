#include "parsers/native/debug_scopes.h"

#include "model/base/id_map.h"
#include "parsers/native/debug_functions.h"
#include "parsers/native/debug_names.h"
#include "parsers/native/line_marks.h"
#include "parsers/shared/symbols.h"

#include <dwarf.h>

typedef struct {
    DebugFunctions functions;
    CodeLines lines;
} UnitIndex;

struct DebugScopes {
    DebugUnits units;
    UnitIndex *indexes; /* by unit */
    DebugEntries entries;
    ARRAY(Scope) found;

    /* Each is worked out once, and found by where libdw keeps what it came from. */
    IdMap function_of_entry, path_of_name;
    ARRAY(Scope) functions;
    ARRAY(Text) paths;
    Arena texts;
    Buffer scratch;
};

DebugScopes *debug_scopes_open(Elf *elf, const char *root) {
    DebugUnits units = {0};
    if (!debug_units_open(&units, elf, root))
        return NULL;
    DebugScopes *scopes = NEW(DebugScopes, 1);
    scopes->units = units;
    scopes->indexes = NEW(UnitIndex, units.all.count);
    return scopes;
}

void debug_scopes_free(DebugScopes *scopes) {
    if (!scopes)
        return;
    for (size_t unit = 0; unit < scopes->units.all.count; unit++) {
        debug_functions_free(&scopes->indexes[unit].functions);
        code_lines_free(&scopes->indexes[unit].lines);
    }
    free(scopes->indexes);
    debug_units_close(&scopes->units);
    ARRAY_FREE(scopes->entries);
    ARRAY_FREE(scopes->found);
    ARRAY_FREE(scopes->functions);
    ARRAY_FREE(scopes->paths);
    id_map_free(&scopes->function_of_entry);
    id_map_free(&scopes->path_of_name);
    arena_free(&scopes->texts);
    buffer_free(&scopes->scratch);
    free(scopes);
}

static Text keep_scratch(DebugScopes *scopes) {
    return (Text){arena_copy(&scopes->texts, buffer_text(&scopes->scratch)),
                  scopes->scratch.length};
}

static Text path_of(DebugScopes *scopes, Dwarf_Die *unit, const char *name) {
    if (!name)
        return text_of("");
    uint32_t id = id_map_number(&scopes->path_of_name, (uintptr_t)name);
    if (id == scopes->paths.count) {
        debug_unit_path(unit, text_of(name), &scopes->scratch);
        ARRAY_PUSH(scopes->paths, keep_scratch(scopes));
    }
    return scopes->paths.items[id];
}

static uint32_t number_of(Dwarf_Die *entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr_integrate(entry, name, &attribute), &number);
    return (uint32_t)number;
}

/* libdw's own function for this takes file 0 for none, which since DWARF 5 is the main one. The
 * attribute may come from another unit, and then so does the file. */
static const char *file_of(Dwarf_Die *entry, unsigned name, Dwarf_Die *unit) {
    Dwarf_Attribute attribute;
    Dwarf_Word index = 0;
    Dwarf_Half version = 0;
    Dwarf_Files *files = NULL;
    bool is_given = dwarf_formudata(dwarf_attr_integrate(entry, name, &attribute), &index) == 0 &&
                    dwarf_cu_die(attribute.cu, unit, &version, NULL, NULL, NULL, NULL, NULL) &&
                    (index || version >= 5) && dwarf_getsrcfiles(unit, &files, NULL) == 0;
    return is_given ? dwarf_filesrc(files, index, NULL, NULL) : NULL;
}

static Text demangled(DebugScopes *scopes, Text symbol, bool with_parameters) {
    buffer_clear(&scopes->scratch);
    return symbol_demangle(symbol, with_parameters, &scopes->scratch) ? keep_scratch(scopes)
                                                                      : text_of("");
}

static Text qualified(DebugScopes *scopes, Dwarf_Die *entry, Text name) {
    buffer_clear(&scopes->scratch);
    debug_name_add_qualifiers(*entry, &scopes->scratch);
    if (!scopes->scratch.length || !name.length)
        return name;
    buffer_add(&scopes->scratch, name);
    return keep_scratch(scopes);
}

static Scope describe_function(DebugScopes *scopes, Dwarf_Die *entry) {
    static const unsigned NAMES[] = {DW_AT_linkage_name, DW_AT_MIPS_linkage_name, DW_AT_name};
    Scope scope = {.first_line = number_of(entry, DW_AT_decl_line)};
    Dwarf_Attribute attribute;
    for (size_t i = 0; !scope.symbol.length && i < COUNT_OF(NAMES); i++)
        scope.symbol = text_of(dwarf_formstring(dwarf_attr_integrate(entry, NAMES[i], &attribute)));
    scope.full_name = demangled(scopes, scope.symbol, true);
    scope.name = scope.full_name.length ? demangled(scopes, scope.symbol, false)
                                        : qualified(scopes, entry, scope.symbol);
    Dwarf_Die unit;
    const char *file = file_of(entry, DW_AT_decl_file, &unit);
    scope.home = path_of(scopes, &unit, file);
    return scope;
}

/* All the inlined copies of a function refer to one entry. */
static Scope function_of(DebugScopes *scopes, Dwarf_Die entry) {
    Dwarf_Attribute origin;
    if (dwarf_tag(&entry) == DW_TAG_inlined_subroutine &&
        dwarf_attr(&entry, DW_AT_abstract_origin, &origin))
        dwarf_formref_die(&origin, &entry);
    uint32_t id = id_map_number(&scopes->function_of_entry, (uintptr_t)entry.addr);
    if (id == scopes->functions.count)
        ARRAY_PUSH(scopes->functions, describe_function(scopes, &entry));
    return scopes->functions.items[id];
}

/* Fills `entries`, and returns the unit or NO_ID. */
static uint32_t find_entries(DebugScopes *scopes, uint64_t address) {
    uint32_t unit = debug_ranges_find(&scopes->units.ranges, address);
    scopes->entries.count = 0;
    if (unit != NO_ID)
        debug_functions_find(&scopes->indexes[unit].functions, &scopes->units.all.items[unit],
                             address, &scopes->entries);
    return unit;
}

bool debug_scopes_is_inlined(DebugScopes *scopes, uint64_t address) {
    find_entries(scopes, address);
    return scopes->entries.count > 1;
}

static const char *innermost_line(Dwarf_Die *unit, uint64_t address, uint32_t *number) {
    Dwarf_Line *line = dwarf_getsrc_die(unit, address);
    int found = 0;
    dwarf_lineno(line, &found);
    *number = (uint32_t)MAX(found, 0);
    return line ? dwarf_linesrc(line, NULL, NULL) : NULL;
}

Scopes debug_scopes_find(DebugScopes *scopes, uint64_t address, bool with_marks) {
    uint32_t id = find_entries(scopes, address);
    if (id == NO_ID)
        return (Scopes){0};
    Dwarf_Die *unit = &scopes->units.all.items[id];
    const DebugEntries *entries = &scopes->entries;
    scopes->found.count = 0;
    /* Assembly code has lines, but may have no functions. */
    for (size_t i = 0; i < MAX(entries->count, 1); i++) {
        Scope scope = entries->count ? function_of(scopes, entries->items[i]) : (Scope){0};
        const char *file = NULL;
        if (i + 1 < entries->count) {
            file = file_of(&entries->items[i + 1], DW_AT_call_file, &(Dwarf_Die){0});
            scope.line = number_of(&entries->items[i + 1], DW_AT_call_line);
        } else {
            file = innermost_line(unit, address, &scope.line);
        }
        scope.file = path_of(scopes, unit, scope.line ? file : NULL);
        scope.line = scope.file.length ? scope.line : 0;
        if (with_marks && scope.line)
            scope.mark =
                line_mark(&scopes->indexes[id].lines, unit, file, scope.first_line, scope.line);
        ARRAY_PUSH(scopes->found, scope);
    }
    return (Scopes){scopes->found.items, scopes->found.count,
                    entries->count ? NULL : debug_unit_missing_file(unit)};
}
