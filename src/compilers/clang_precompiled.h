/* Clang's trace says nothing of a precompiled header that it loads. What is in one is known from
 * the compile that made it, if that was recorded too. */
#pragma once

#include "parsers/includes/scanner.h"
#include "src/compilers/compile.h"

typedef ARRAY(FileId) FileIds;

/* All zeroes is none. */
typedef struct {
    ARRAY(FileIds) contents;
    IdMap of_path;
} PrecompiledHeaders;

/* Does nothing unless the compile made one. */
void precompiled_note(PrecompiledHeaders *known, const Compile *compile, const CompiledUnit *unit);
/* Sets the clues' `precompiled`, if the compile loads one that is known. */
void precompiled_recall(const PrecompiledHeaders *known, const Compile *compile, UnitClues *clues);
void precompiled_free(PrecompiledHeaders *known);
