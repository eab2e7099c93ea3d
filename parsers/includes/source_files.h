/* The sources and headers on this machine, each read once and entered in a graph. */
#pragma once

#include "model/profile/profile.h"
#include "parsers/includes/directives.h"
#include "parsers/includes/vocabulary.h"

enum { LARGEST_SCANNED = 64 << 20 };

typedef struct {
    Directive directive; /* its `whole` is empty */
    bool looks_unused;   /* by its header's name alone */
} IncludeLine;

typedef struct {
    const IncludeLine *lines;
    size_t line_count;
    Vocabulary declared;  /* unless it is the system's */
    Vocabulary mentioned; /* if any of its lines looks unused */
    int64_t size;
    bool is_read;
} FileContent;

/* Set the first two fields, and leave the rest zero. */
typedef struct {
    IncludeGraph *graph;
    bool may_change;             /* as they do while the build runs */
    ARRAY(FileContent) contents; /* by file */
    IdMap of_path, of_version;
    IdMap macros; /* the hashes of all that the files read so far define */
    Buffer spelled, path, bytes, code;
    Arena arena;
} SourceFiles;

/* The file at `path` as seen from the directory, or NO_ID. One file has one id, by whichever links
 * it is reached, until it changes. Unless they `may_change`, and without `afresh`, the
 * answer may be from an earlier look. */
FileId source_files_find(SourceFiles *files, Text directory, Text path, bool afresh);
/* The same, but a file that is not here gets an id too. */
FileId source_files_enter(SourceFiles *files, Text directory, Text path);
/* The file is read when it is first asked for. */
FileContent source_files_content(SourceFiles *files, FileId file);
void source_files_free(SourceFiles *files);

/* A header's path as the compiler gave it, from the event of parsing it. */
static inline Text header_as_spelled(const Profile *profile, const Function *header) {
    return text_from(profile_text(profile, header->symbol), strlen("Source: "));
}

/* What GraphFile.digest holds. */
int64_t source_digest(Text content);
