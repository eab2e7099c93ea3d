/* Rows that are sentences. The names in them are marked, so that Markdown can keep those as text.
 */
#pragma once

#include "model/trees/tree.h"
#include "ui/text/numbers.h"

/* It stands before and after each name. */
#define PROSE_MARK '\1'

enum { MOST_PARAGRAPHS = 2 };

typedef struct {
    const char *headline;
    const char *paragraphs[MOST_PARAGRAPHS]; /* that explain it; any may be empty */
    Phrase aside;                            /* a word for after its figure */
} Prose;

/* Appends the pattern with a string in place of each @ and $: a name from the profile for @, and
 * words of our own for $. */
void prose_write(Buffer *out, const char *pattern, ...);
/* Appends the text without its marks. */
void prose_unmark(const char *marked, Buffer *out);

/* Adds a ROW_SENTENCE, named by its headline. The prose is copied. */
Node *prose_add_row(Tree *tree, Prose prose, Label label, Figure saving);

/* NULL for any other kind of row. */
static inline const Prose *prose_of(const Node *node) {
    return node->kind == ROW_SENTENCE ? node->state : NULL;
}
