/* Where a recorded binary and its debug information may be found. */
#pragma once

#include "parsers/native/elf_file.h"
#include "parsers/native/files.h"

typedef struct {
    const char *root; /* put before every path of the recorded machine; may be empty */
    Text path;
    BuildId build_id;
    FileStamps *opened; /* unless NULL, it gets each file that a search opens */
} Wanted;

/* NULL if it is nowhere. `changed` tells whether another build stands at its path. */
Elf *search_binary(const Wanted *wanted, bool *changed);
/* The separate debug file of `binary`, or NULL. */
Elf *search_debug_file(const Wanted *wanted, Elf *binary);
/* The file that holds what dwz moved out of a debug file: `wanted` is what its link says. */
Elf *search_shared_debug_file(const Wanted *wanted);
