/* A row's fields in JSON and CSV. Scripts rely on their names, so those must not change. */
#pragma once

#include "ui/content/columns.h"

typedef struct {
    const char *name;
    /* A literal is a number or a boolean. */
    enum { FIELD_NULL, FIELD_STRING, FIELD_LITERAL, FIELD_COMMAND } type;
    const char *string;
    Phrase literal;
    const ProcessRef *process; /* whose command it is */
} Field;

typedef struct {
    Field items[29 + MOST_NAMED_FIGURES +
                MOST_NAMED_TEXTS]; /* a process in a comparison has 29 of its own */
    size_t count;
} Fields;

/* Every row of one tree has the same fields, with the tree's named figures and texts last. */
void fields_of(const Tree *tree, const Node *node, const Notation *notation, Fields *fields);
/* Adds the pid, command, directory, exit status and ccache hit. `process` may be NULL. */
void fields_add_process(Fields *fields, const ProcessRef *process);
void fields_add_named(Fields *fields, const Node *node, const char *name);
Phrase field_number(double value);
