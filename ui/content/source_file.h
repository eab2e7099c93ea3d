/* A source file's lines, and the rows that listings make of them. */
#pragma once

#include "model/study/study.h"
#include "ui/content/source_finder.h"
#include "ui/text/numbers.h"

/* Set `name`, which is as the profile has it, and leave the rest zero. */
typedef struct {
    const char *name;
    Buffer path, content;
    ARRAY(Text) lines; /* none if it was not found */
} SourceFile;

void source_file_open(SourceFile *file, const SourcePaths *paths);
void source_file_free(SourceFile *file);
/* Empty if there is no such line. */
Text source_file_line(const SourceFile *file, uint32_t number);
/* What to say after its name if it may not be what was profiled, or else "". */
const char *source_file_doubt(const SourceFile *file, const SourcePaths *paths, uint32_t last_line);

/* Adds a row at the top of a listing: a copy of the model's row, which keeps its kind unless that
 * is ordinary. */
Node *listing_add_copy(Tree *tree, Node *original, Text text);
/* Adds a line that is only there to be read. */
Node *listing_add_context(Tree *tree, const char *file, uint32_t number, Text text);
/* Gives a row that was copied from `model` the children that it has there. */
void listing_add_callees(Tree *tree, Tree *model, Node *node);

/* The text of a line or an instruction, or NULL for any other node. Tabs are expanded. */
const char *listing_text(const Node *node);
Match listing_match(const Study *study, const Node *node);
/* What stands before its text: its number, or its address. */
Phrase listing_margin(const Node *node);
