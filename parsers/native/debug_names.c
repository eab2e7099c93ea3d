#include "parsers/native/debug_names.h"

#include <dwarf.h>

enum { MOST_REFERENCES = 8, DEEPEST_NESTING = 64 };

/* A function is declared in its scope, and may be defined outside it. */
static Dwarf_Die declaration_of(Dwarf_Die entry) {
    Dwarf_Attribute reference;
    for (int i = 0; i < MOST_REFERENCES && (dwarf_attr(&entry, DW_AT_abstract_origin, &reference) ||
                                            dwarf_attr(&entry, DW_AT_specification, &reference));
         i++)
        dwarf_formref_die(&reference, &entry);
    return entry;
}

/* Entries lie in preorder. Returns false once the child is the sought entry itself. */
static bool descend_towards(Dwarf_Die *entry, Dwarf_Off sought) {
    if (dwarf_child(entry, entry) != 0)
        return false;
    for (Dwarf_Die next; dwarf_siblingof(entry, &next) == 0 && dwarf_dieoffset(&next) <= sought;)
        *entry = next;
    return dwarf_dieoffset(entry) < sought;
}

static const char *qualifier_of(Dwarf_Die *scope, Dwarf_Die *function) {
    if (dwarf_diename(scope))
        return dwarf_diename(scope);
    if (dwarf_tag(scope) == DW_TAG_namespace)
        return "(anonymous namespace)";
    return text_starts_with(text_of(dwarf_diename(function)), "operator()") ? "{lambda}"
                                                                            : "{unnamed type}";
}

static bool is_of_cpp(Dwarf_Die *unit) {
    int language = dwarf_srclang(unit);
    return language == DW_LANG_C_plus_plus || language == DW_LANG_C_plus_plus_11 ||
           language == DW_LANG_C_plus_plus_14;
}

void debug_name_add_qualifiers(Dwarf_Die function, Buffer *out) {
    function = declaration_of(function);
    Dwarf_Die scope;
    if (!dwarf_diecu(&function, &scope, NULL, NULL) || !is_of_cpp(&scope) ||
        dwarf_hasattr(&function, DW_AT_external))
        return;
    for (int depth = 0;
         depth < DEEPEST_NESTING && descend_towards(&scope, dwarf_dieoffset(&function)); depth++)
        if (dwarf_tag(&scope) != DW_TAG_lexical_block)
            buffer_printf(out, "%s::", qualifier_of(&scope, &function));
}
