/* A program or library, with the symbols of its own file and of its separate debug file. */
#pragma once

#include "parsers/native/search.h"
#include "parsers/native/table.h"

typedef struct {
    Elf *elf, *debug;
    FileStamp file; /* that `elf` was read from; it has no path for this process's vDSO */
    Elf *embedded;  /* the symbols that Fedora and its kin leave in a stripped file */
    Buffer own_vdso, embedded_bytes;
    SymbolTable symbols;
    SymbolTable extents; /* of all functions, named or not; read when a symbol is missing */
    FileStamps opened;
    bool has_symbols, has_extents;
    bool is_changed;  /* another build stands at its path */
    bool is_stripped; /* only exported functions have names */
} Image;

/* Fills a zeroed image, but for its symbols. Its `elf` stays NULL if the binary is not found. */
void image_open(Image *image, Wanted wanted);
/* Of an image that was found, unless they have been read. */
void image_read_symbols(Image *image);
/* Frees the symbols. They can be read again. */
void image_forget_symbols(Image *image);
/* Leaves it zeroed. */
void image_free(Image *image);

/* The function that holds the address, or NULL. One that has no symbol has an empty name. */
const Symbol *image_find_function(Image *image, uint64_t address);
/* Appends the function's symbol or, if it has none, a name made from the file's and its address. */
void image_spell_function(const Symbol *function, Text path, Buffer *out);
