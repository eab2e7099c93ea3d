/* The functions and source lines that an address came from, by a file's DWARF. */
#pragma once

#include "model/profile/locator.h"
#include "parsers/native/elf_file.h"

typedef struct DebugScopes DebugScopes;

/* NULL when the file has no usable debug information. `root` is as in a search. */
DebugScopes *debug_scopes_open(Elf *elf, const char *root);
void debug_scopes_free(DebugScopes *scopes);

/* These are as in a LocatorKind. */
bool debug_scopes_is_inlined(DebugScopes *scopes, uint64_t address);
Scopes debug_scopes_find(DebugScopes *scopes, uint64_t address, bool with_marks);
