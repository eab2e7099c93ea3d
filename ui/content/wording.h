/* The words that depend on what was profiled: a build's events are no functions, and no one calls
 * them. */
#pragma once

#include "ui/content/settings.h"
#include "ui/text/glyphs.h"

typedef struct {
    const char *term, *meaning;
} Definition;

typedef struct {
    const char *title;             /* for the screen, in place of the inputs' names; may be NULL */
    const char *name_column;       /* NULL for what the grouping calls a row */
    const char *cost_title;        /* NULL unless self cost has a better name than "Self" */
    const char *count_title;       /* "Calls" */
    const char *count_word;        /* "calls" */
    const char *count_noun;        /* as in "1 call" */
    const char *per_count;         /* as in "2 ms/call" */
    const char *after_total;       /* follows the totals of a comparison; may be NULL */
    const char *advice;            /* a line for the heading of a report; may be NULL */
    const char *about_tab;         /* leads the help in a view with tabs */
    const Definition *definitions; /* for the help */
    size_t definition_count;
    /* Appends the profile in a few figures. NULL for its format, total and number of rows. */
    void (*describe_profile)(const Summary *summary, const char *separator, Buffer *out);
} Wording;

Wording wording_for(const Settings *settings, const Summary *summary);
