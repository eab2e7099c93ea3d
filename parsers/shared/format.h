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

/* How to name the addresses in a raw recording. */
typedef struct {
    const char *symfs; /* a directory that stands for the root of the recorded machine, or NULL */
    bool source_lines; /* which are slow to resolve */
} Resolving;

typedef struct {
    Input *input; /* a parser reads either this or `lines` */
    Lines lines;
    Builder *builder;
    Symbols *symbols;
    Error *error;
    Text unit; /* what to call the translation unit, for a format that does not name it */
    size_t skipped_lines, first_skipped_line;
    bool cut_off;
    Resolving resolving;
    /* Set by a parser that leaves the input to the profiler's own tool, to what it met that it does
     * not decode, such as "DWARF call graphs". What it has built is dropped. */
    const char *undecoded;
} Parse;

typedef struct {
    const char *name;
    const char *description;
    const char *recording; /* a command that produces it */
    const char *advice;    /* what to record for callers or stacks, if it can lack them */
    const char *row_shape; /* optional: for the message about a file with no readable row */
    Score (*probe)(const Preview *preview);
    /* Fails by setting `parse->error`, as "the cause; what to do". A profile left without samples
     * is reported as empty by the loader. */
    void (*parse)(Parse *parse);
    /* Optional: whether parsing can begin at this line, so that a file can be split there. */
    bool (*starts_record)(Text line);
    /* Optional: adds the notes that take the whole profile to judge. */
    void (*review)(Builder *builder);
} Format;

/* NULL past the last one. */
const Format *format_at(size_t index);
const Format *format_named(const char *name);

/* Counts the current line as one that stood inside a table and could not be read. */
void parse_skip_line(Parse *parse);
/* Keeps the current line for the `o` key: as a row of `function`, or with NO_ID as a heading. */
void parse_keep_line(Parse *parse, FunctionId function);
/* Records that the input ends early. The loader writes the note. */
void parse_cut_off(Parse *parse);

/* The lines since the last row or record. They are the text around the profile if it ends there,
 * and lost rows if it goes on. */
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
