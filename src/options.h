/* The command line, and PROFTUI_OPTS before it. */
#pragma once

#include "parsers/load/load.h"
#include "ui/reports/report.h"

typedef enum { EXIT_UNREADABLE = 1, EXIT_USAGE = 2, EXIT_GREW = 3 } ExitStatus;

typedef struct {
    enum { PURPOSE_EXPLORE, PURPOSE_HELP, PURPOSE_VERSION, PURPOSE_LIST_FORMATS } purpose;
    PathList inputs, bases;
    size_t earlier;    /* compare a build log with itself this many builds ago, or 0 */
    double fail_above; /* negative for no gate */
    LoadOptions load;
    Settings settings;
    SourcePaths sources;
    const ReportForm *form; /* NULL to use the terminal if there is one */
    enum { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } colour;
    bool ascii, vi_keys, no_mouse;
    bool disassembles;
    enum { CHAINS_UNASKED, CHAINS_ANY, CHAINS_FROM_CALLERS, CHAINS_FROM_CALLEES } chains; /* -g */

    char **command;               /* to record first; NULL for none, and else it ends in NULL */
    const char *recording_path;   /* NULL for the next free name */
    const char *recording_option; /* a given option that needs a command to record */
    const char *line_to_try;      /* FILE:LINE, or NULL */
    bool no_open, processes_only;

    Arena strings;
} Options;

typedef struct {
    const char *section; /* starts a section of --help, or is NULL */
    const char *name;
    char letter;
    /* NULL if it takes none. Choices are separated by |, and one that may be left out is in []. */
    const char *argument;
    const char *help;
    bool (*apply)(Options *options, const char *value, Error *error);
} Option;

/* Whether the word could be the value of -g, which is how a following operand is told from one. */
bool options_is_call_graph(const char *word);
/* NULL past the last one. */
const Option *option_at(size_t index);

/* `defaults` may be NULL. Free the options even on failure. */
bool options_parse(Options *options, int count, char **arguments, const char *defaults,
                   Error *error);
static inline bool options_compare(const Options *options) {
    return options->bases.count || options->earlier;
}

void options_free(Options *options);
bool options_want_colour(const Options *options, bool on_terminal);

/* These append the header's title for the inputs, and the shell words that would reopen them. */
void options_title(const Options *options, Buffer *out);
void options_program(Buffer *out);
void options_operands(const Options *options, Buffer *out);

void print_help(FILE *out);
void print_formats(FILE *out);
