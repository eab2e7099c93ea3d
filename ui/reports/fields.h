/* A row's fields as programs read them. Their names are a contract. */
#pragma once

#include "ui/content/columns.h"

typedef struct {
    const char *name;
    enum { FIELD_NULL, FIELD_STRING, FIELD_LITERAL } type; /* a literal is a number or a boolean */
    const char *string;
    Phrase literal;
} Field;

typedef struct {
    Field items[26 + MOST_NAMED_FIGURES]; /* a task's row in a comparison has 26 of its own */
    size_t count;
} Fields;

/* Every row of one tree has the same fields, with the tree's named figures last. */
void fields_of(const Tree *tree, const Node *node, const Notation *notation, Fields *fields);
Phrase field_number(double value);
