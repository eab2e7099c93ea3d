/* What a format provides, and what it gets to work with. */
#pragma once

#include "model/profile/builder.h"
#include "parsers/shared/lines.h"
#include "parsers/shared/symbols.h"

/* The start of an input. It may end anywhere. */
typedef struct {
    Text bytes;
    Text lines; /* the same, cleaned as Lines cleans them, each ending in LF */
} Preview;

/* What a probe returns. The highest score wins; among equals, the earlier format in the table. */
typedef enum {
    SCORE_NONE,
    SCORE_POSSIBLE, /* lines of a shape that other text could have too */
    SCORE_LIKELY,   /* rows of this format without their heading */
    SCORE_CERTAIN,  /* a signature or a heading */
} Score;

/* What the user asks of every reader. */
typedef struct {
    const char *symfs;   /* a directory that stands for the root of the recorded machine, or NULL */
    const char *program; /* the one that wrote a profile of bare addresses, or NULL */
    bool keep_times;     /* log when each cost was incurred, where the file says */
    bool keep_counts;    /* of the samples behind each cost */
    bool keep_instructions; /* keep addresses that are needed only for disassembly */
    size_t builds_ago;      /* read a build log as it was this many builds ago */
    bool compares_builds;   /* the user is already comparing, so do not suggest it */
} ParseOptions;

typedef struct {
    Input *input; /* a parser reads either this or `lines` */
    Lines lines;
    Builder *builder;
    Symbols *symbols;
    Error *error;
    Progress *progress; /* may be NULL */
    ParseOptions options;
    /* Where another program could open the input. NULL for a pipe or a compressed file. */
    const char *path;
    bool is_directory; /* `path` is the directory that holds the input */
    Text unit;         /* what to call the translation unit, for a format that does not name it */
    size_t skipped_lines, first_skipped_line;
    size_t last_setting_line; /* the last that changed how later lines are read, or 0 */
    bool cut_off;
    bool format_was_named; /* the user chose the format, so do not warn that it may be wrong */
} Parse;

/* How a format's files are found in a directory that the user names. */
typedef struct {
    enum {
        NOT_IN_DIRECTORIES,
        MARKS_DIRECTORY, /* with a file called `name` in it, the directory is one recording */
        ONE_AT_THE_TOP,  /* a build tool's log, called `name` */
        MANY_BELOW,      /* one for each unit, at any depth, with a name that ends in `name` */
    } role;
    const char *name;
    const char *other_name; /* an alternative ending for MANY_BELOW */
    const char *strangers;  /* what to call MANY_BELOW files that are not part of a build */
} DirectoryUse;

typedef struct {
    const char *name;
    const char *description;
    const char *recording;    /* a command that produces it */
    const char *advice;       /* what to record for callers or stacks, if it can lack them */
    const char *lines_advice; /* the same for source lines, if it can have them */
    bool names_commands;      /* see Profile */
    const char *row_shape;    /* optional: for the message about a file with no readable row */
    Score (*probe)(const Preview *preview);
    /* Fails by setting `parse->error`, as "the cause; what to do". A profile left without samples
     * is reported as empty by the loader. */
    void (*parse)(Parse *parse);
    /* Optional: whether parsing can begin at this line, so that a file can be split there. */
    bool (*starts_record)(Text line);
    /* For a format whose lines start with a name, which could be mistaken for a log's tag: how
     * likely this line is to be in the format. */
    Score (*score_line)(Text line);
    /* Optional: adds the notes that depend on the whole profile. */
    void (*review)(Builder *builder);
    DirectoryUse in_directory;
} Format;

/* Gives the profile the name and the advice of the format. */
void parse_describe_as(Parse *parse, const Format *format);
/* Counts the current line as one that stood inside a table and could not be read. */
void parse_skip_line(Parse *parse);
/* Keeps the current line for the `o` key: as a row of `function`, or with NO_ID as a heading. */
void parse_keep_line(Parse *parse, FunctionId function);
/* Adds a cost, with its time unless that is ABSENT. */
void parse_add_timed(Parse *parse, TimedCost entry);
/* For a count that ends the current line: notes that it may be cut short, if the input ends there.
 */
void parse_doubt_last_count(Parse *parse);
/* Records that the input ends early. The loader writes the note. */
void parse_cut_off(Parse *parse);

/* The lines since the last row or record. If the profile ends there, they are just surrounding
 * text. If it continues, they are lost rows. */
typedef struct {
    size_t lines, first_line;
} Gap;

/* Adds the current line. */
static inline void gap_add(Gap *gap, const Parse *parse) {
    if (!gap->lines++)
        gap->first_line = parse->lines.number;
}

/* The profile goes on: counts the gap's lines as skipped. */
static inline void gap_close(Gap *gap, Parse *parse) {
    if (gap->lines && !parse->skipped_lines)
        parse->first_skipped_line = gap->first_line;
    parse->skipped_lines += gap->lines;
    *gap = (Gap){0};
}
