/* What to change in a build, and what that would save. The interface puts them into words. */
#pragma once

#include "model/query/figure.h"
#include "model/query/runs.h"

typedef enum {
    FINDING_INCLUDE,
    FINDING_PCH,
    FINDING_TEMPLATE,
    FINDING_STRAGGLER,
    FINDING_SERIAL,
    FINDING_OVERLOAD,
    FINDING_REPEATED,
} FindingKind;

/* Tells apart the findings of one kind. */
typedef enum {
    CASE_USUAL,
    CASE_LOOKS_USED,   /* include: the file seems to need it */
    CASE_ONE_STEP,     /* serial: a step such as configure, and not the build's compiles */
    CASE_LINK,         /* straggler */
    CASE_FIRST,        /* straggler: no compile started before it */
    CASE_BUSY_MACHINE, /* overload: not by the build's own jobs */
    CASE_MEMORY,       /* overload */
    CASE_COMMAND,      /* repeated: a program, and no source */
} FindingCase;

enum { MOST_HEADERS_NAMED = 12 };

typedef struct {
    FindingKind kind;
    FindingCase variant;
    Figure saving;        /* in seconds; unknown if it cannot be estimated */
    const Label *subject; /* the row that is the evidence, or NULL */
    const char *file;     /* where to make the change, or NULL */
    uint32_t line;
    size_t count;  /* of the units, compiles, jobs at once or runs that it is about */
    double amount; /* the seconds that were observed, or the bytes */
    union {
        struct {
            size_t sole_units, files;
            double instantiation; /* the part of the saving, in seconds */
        } include;
        struct {
            const char *names[MOST_HEADERS_NAMED]; /* as they are included, the heaviest first */
            size_t count;
        } headers;
        size_t other_sources; /* that were compiled more than once too */
    };
} Finding;

typedef struct {
    ARRAY(Finding) items;
    bool is_estimated; /* the times inside compilers were shared out by bytes */
    bool saw_inside;   /* any compiler */
} Findings;

/* Of the last run, which must outlive them. */
Findings *findings_create(Runs *runs);
void findings_free(Findings *findings);

static inline bool finding_saves_wall_time(FindingKind kind) {
    return kind >= FINDING_STRAGGLER && kind <= FINDING_OVERLOAD;
}
