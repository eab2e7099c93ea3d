/* What a flat table tells people about a row besides its figures. */
#pragma once

#include "model/costs/analysis.h"
#include "model/trees/tree.h"

typedef struct {
    /* That has most of its self cost or, if it has none, all of its total; or else NULL. */
    const char *command;
    bool has_other_commands;
    double inlined_share; /* of its self cost, as far as that is known */
} RowNotes;

/* NULL if it has none. */
static inline const RowNotes *row_notes_of(const Node *node) {
    return node->kind == ROW_ORDINARY ? node->detail : NULL;
}

/* For the table of the analysis' rows. */
void row_notes_add(Tree *tree, const Analysis *analysis);
