/* Stripping keeps the rules for unwinding, and those tell where each function starts and ends. */
#pragma once

#include "parsers/native/elf_file.h"
#include "parsers/native/table.h"

/* Fills and finishes `table` with a symbol for each function, whose name is empty. */
void eh_frame_list_functions(Elf *elf, SymbolTable *table);
