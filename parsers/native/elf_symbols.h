/* Reads an ELF file's symbols. Their names last as long as the file is open. */
#pragma once

#include "parsers/native/elf_file.h"
#include "parsers/native/table.h"

/* `section` is ".symtab" or ".dynsym". False if the file lacks it. */
bool elf_add_symbols(Elf *elf, const char *section, SymbolTable *table);
/* Adds the stubs that call into libraries. Call it after the file's own symbols are in. */
void elf_add_plt_symbols(Elf *elf, SymbolTable *table);
