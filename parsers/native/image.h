/* A program or library, with the symbols of its own file and of its separate debug file. */
#pragma once

#include "parsers/native/search.h"
#include "parsers/native/source_lines.h"
#include "parsers/native/table.h"

typedef struct {
    Elf *elf, *debug;
    Buffer own_vdso;
    SymbolTable symbols;
    SourceLines *lines; /* NULL unless they were asked for and exist */
    bool is_changed;    /* another build stands at its path */
    bool is_stripped;   /* only exported functions have names */
} Image;

/* Fills a zeroed image. Its `elf` stays NULL if the binary is not found. */
void image_load(Image *image, const Wanted *wanted, bool with_lines);
void image_free(Image *image);
