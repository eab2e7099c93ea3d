/* What a row stands for: a function, or a group of them. */
#pragma once

#include "model/profile/profile.h"
#include "model/query/pattern.h"
#include "model/query/query.h"

/* What is known of the process or thread that a row stands for. */
typedef struct {
    int64_t pid, tid;   /* or ABSENT */
    double start, end;  /* of its cost, in seconds from the profile's start; or NAN */
    const char *parent; /* the process that started it, as its row is named; or NULL */
    size_t name_length; /* of the row's name without the ids */
} LabelTask;

typedef struct {
    const char *header;  /* the file that it leads to */
    const char *spelled; /* with its quotes or brackets */
} LabelInclude;

typedef struct {
    const char *name;
    const char *symbol, *full_name, *module, *file; /* NULL when unknown */
    const LabelInclude *include;                    /* NULL unless it is an #include line */
    const LabelTask *task;                          /* NULL unless it is a process or a task */
    uint64_t key; /* identifies the row in every query, and in every run of a comparison */
    uint32_t line;
    uint32_t flags; /* FunctionFlag */
    uint32_t cycle;
    uint32_t detail_at; /* where DETAIL starts in a build event's "PHASE: DETAIL", or 0 */
    Group group;
    bool is_outdated;    /* a line of an earlier run, in a file whose lines have moved since */
    bool is_placeholder; /* collects cost that has no name of this kind, as "(no class)" does */
} Label;

/* Whether the pattern matches its name, file, module or header. Nothing matches "(not listed)". */
bool label_matches(const Label *label, Pattern *pattern);
/* Whether this is its name or its symbol. */
bool label_is_named(const Label *label, const char *name);
/* Whether it is a program's function, and so may have parameters. */
static inline bool label_is_callable(const Label *label) {
    return label->group == GROUP_FUNCTION && !label->detail_at &&
           !(label->flags & FUNCTION_COMMAND);
}
/* Whether it is a function of this name, but for parameters that only one of the two spells, or an
 * #include line of this file. */
bool label_is_nearly_named(const Label *label, const char *name);
/* Whether the row is a unit or a build step, named by an object whose path gives its source. */
bool label_is_named_by_object(const Label *label);
/* Appends the source's path, if so. */
bool label_source_of_object(const Label *label, Buffer *out);
