/* The parts of an ELF file that lead to its symbols. Every function accepts a NULL file. */
#pragma once

#include "parsers/native/build_id.h"

#include <gelf.h>

/* NULL unless it is an ELF file. It holds no descriptor; release it with elf_end(). */
Elf *elf_file_open(const char *path);
/* Whether the path is a regular file that starts as an ELF file does. */
bool elf_file_is_at(const char *path);
/* The vDSO of this process, read from a copy that is left in `image`. */
Elf *elf_file_open_own_vdso(Buffer *image);
/* The file of symbols that is compressed into .gnu_debugdata, likewise. NULL if there is none. */
Elf *elf_file_open_embedded(Elf *elf, Buffer *image);

BuildId elf_file_build_id(Elf *elf);
/* NULL unless the section is there, with its content. */
Elf_Scn *elf_file_section(Elf *elf, const char *name, GElf_Shdr *header);
Text elf_section_bytes(Elf_Scn *section);
/* Whether its debug information is compressed in a way that libelf cannot undo. */
bool elf_file_has_unreadable_dwarf(Elf *elf);
/* The address at which the linker placed the byte at a file offset. */
bool elf_file_address(Elf *elf, uint64_t offset, uint64_t *address);
/* That of its first segment, from which other tools count. */
uint64_t elf_file_base(Elf *elf);
/* The reverse of elf_file_address. */
bool elf_file_offset(Elf *elf, uint64_t address, uint64_t *offset);
