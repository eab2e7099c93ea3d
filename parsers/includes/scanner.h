/* Completes the include graph of a unit. A compiler shows only the first inclusion of each header,
 * so the others are found in the files, and those that a condition left out are dropped. */
#pragma once

#include "model/profile/profile.h"
#include "parsers/includes/source_files.h"

typedef struct Scanner Scanner;

/* How many of the unit's headers its profile has. */
typedef enum { SHOWS_ALL, SHOWS_SLOW, SHOWS_NONE } Showing;

typedef struct {
    const Profile *profile; /* of this unit alone, as inclusions_read takes it; NULL for none */
    Showing showing;
    Text source;
    Text directory; /* where it was compiled */
    /* The compiler's command, each word ending in NUL. Where that is not known, it is one word that
     * units with like options share. */
    Text words;
    Text program;      /* the compiler's file, if the command is known */
    uint32_t standard; /* its value of __cplusplus, or 0 if that is not known */
    /* The headers inside the precompiled one that it loads, where its profile does not show them.
     */
    const FileId *precompiled;
    size_t precompiled_count;
} UnitClues;

/* It adds files and includes to the graph, which must outlive it. */
Scanner *scanner_create(IncludeGraph *graph);
void scanner_free(Scanner *scanner);
SourceFiles *scanner_files(Scanner *scanner);

/* Sets the unit's reads and repeats, which last until the next call. Fails unless the source and
 * the headers are on this machine. */
bool scanner_scan(Scanner *scanner, const UnitClues *clues, CompiledUnit *unit);
