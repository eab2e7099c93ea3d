/* A row's fields as programs read them. Their names are a contract. */
#pragma once

#include "ui/columns.h"

typedef struct {
    const char *name;
    enum { FIELD_NULL, FIELD_STRING, FIELD_LITERAL } type; /* a literal is a number or a boolean */
    const char *string;
    Phrase literal;
} Field;

typedef struct {
    Field items[32];
    size_t count;
} Fields;

/* Every row of one report has the same fields. */
void fields_of(const Node *node, const Notation *notation, Fields *fields);
Phrase field_number(double value);
