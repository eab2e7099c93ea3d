/* A program or library, with the symbols of its own file and of its separate debug file. */
#pragma once

#include "parsers/native/search.h"
#include "parsers/native/table.h"

typedef struct {
    Elf *elf, *debug;
    Buffer own_vdso;
    SymbolTable symbols;
    FileStamps opened;
    bool is_changed;  /* another build stands at its path */
    bool is_stripped; /* only exported functions have names */
} Image;

/* Fills a zeroed image, but for its symbols. Its `elf` stays NULL if the binary is not found. */
void image_open(Image *image, Wanted wanted);
/* Of an image that was found. */
void image_read_symbols(Image *image);
/* Leaves it zeroed. */
void image_free(Image *image);
