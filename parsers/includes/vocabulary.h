/* The names that a file declares and those that it mentions, guessed without parsing it. */
#pragma once

#include "model/base/arena.h"
#include "model/base/text.h"

/* Hashes, in rising order. */
typedef struct {
    const uint32_t *items;
    size_t count;
} Vocabulary;

/* `code` is as directives_find gives it. */
/* Its macros, and the types, functions and constants that are in no class or function. */
Vocabulary vocabulary_declared(Text code, Arena *arena);
Vocabulary vocabulary_mentioned(Text code, Arena *arena);

bool vocabularies_meet(Vocabulary few, Vocabulary many);
