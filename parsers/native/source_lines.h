/* The source line of an address, from DWARF. Nothing else calls libdw. */
#pragma once

#include "parsers/native/elf_file.h"

typedef struct SourceLines SourceLines;

/* NULL when the file has no usable debug information. `root` is as in a search. */
SourceLines *source_lines_open(Elf *elf, const char *root);
void source_lines_free(SourceLines *lines);

/* Replaces `file` and returns the line, or returns 0. */
uint32_t source_lines_find(SourceLines *lines, uint64_t address, Buffer *file);
