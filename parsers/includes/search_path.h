/* Where a compiler looks for headers. Its options give some of the directories, and the rest are
 * learnt from the headers that it was seen to find. */
#pragma once

#include "parsers/includes/source_files.h"

typedef struct {
    Text path;
    int rank; /* the lowest is searched first */
    bool is_system;
} SearchRoot;

/* All zeroes is empty. */
typedef struct {
    ARRAY(SearchRoot) roots;
    Arena arena;
} SearchPath;

/* Each of the compiler's words ends in NUL. */
void search_path_add_options(SearchPath *search, Text words, Text directory);
/* Adds the usual directories of the compiler in this file, for when nothing can be learnt. */
void search_path_guess(SearchPath *search, Text program);
void search_path_learn(SearchPath *search, Text root);
void search_path_free(SearchPath *search);

/* The file that a line of `includer` names, or NO_ID. */
FileId search_path_resolve(const SearchPath *search, SourceFiles *files, FileId includer,
                           const Directive *directive);
/* Whether an option such as -isystem covers the path. */
bool search_path_is_system(const SearchPath *search, Text path);
/* Equal for commands that preprocess alike. */
uint64_t search_path_digest(Text words, Text directory);
