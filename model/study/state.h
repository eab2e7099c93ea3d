/* Private to the files that implement study.h. */
#pragma once

#include "model/study/level.h"
#include "model/study/study.h"

struct Study {
    ARRAY(Profile *) profiles;  /* all that the levels hold */
    ARRAY(Profile *) addressed; /* by run, until it is located: its addresses, or NULL */
    /* Addresses are reduced to functions in the first. In the second they have source lines, and in
     * the third inlined code has its own frames. Those two are made when first needed. */
    Level plain, located, inlined;
    bool has_addresses, can_locate, can_inline;
    BuildContents contents; /* of the newest run */
    Level *current;         /* which the query and the filter alone decide; NULL before the first */
    unsigned generation;
    Progress *progress;

    Pattern *filter;
    Summary summary;
    NoteSet notes; /* each run's, saying which run they are of */
    Arena advice;
    Findings *findings;  /* NULL until they are asked for */
    NoteSet query_notes; /* those that depend on the current query */
};

static inline Analysis *study_current(const Study *study) {
    return level_newest(study->current);
}

/* Makes the located level, unless that is done. False if it is cancelled. */
bool study_find_lines(Study *study, Error *error);
/* Where the current question is answered: with source lines if they are `needed`, which may take a
 * while. NULL, with `error` set, if that is cancelled. */
Level *study_level(Study *study, bool needed, Error *error);

/* The same for a question about instructions, which needs no debug information. */
Level *study_level_with_addresses(Study *study, Error *error);

void study_summarise(Study *study);
/* The part of the summary that a new filter changes. */
void study_summarise_matches(Study *study);

/* Adds the notes of the runs' profiles. */
void study_collect_notes(Study *study, const Runs *runs);
/* Replaces those that depend on the query. The summary must be up to date. */
void study_note_query(Study *study);
/* Adds warnings about sides that are not alike, and clears the summary's figures that such sides
 * make misleading. */
void study_review_comparison(Study *study);
