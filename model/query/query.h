/* A question to ask of a profile. It is a plain value, so undo is a stack of them.
 * Its strings belong to whoever made it and must outlive every copy. */
#pragma once

#include "model/base/error.h"

typedef enum {
    GROUP_FUNCTION,
    GROUP_LINE,
    GROUP_FILE,
    GROUP_DIR,
    GROUP_MODULE,
    GROUP_CLASS,
    GROUP_TEMPLATE,
    GROUP_PROCESS,
    GROUP_TASK,    /* one thread */
    GROUP_THREAD,  /* the threads of one name */
    GROUP_PROGRAM, /* the processes of one name */
    GROUP_UNIT,    /* in a build, the threads or processes that compile one thing */
    GROUP_TARGET,  /* the units of one program or library */
    GROUP_SOURCE_DIR,
    GROUP_PHASE,
    GROUP_HEADER,
    GROUP_INCLUDE,   /* an #include line of the project's own */
    GROUP_INSTANCE,  /* of a template */
    GROUP_PASS,      /* the compiler's phases and passes, also in a recording */
    GROUP_OPTIMISED, /* the function that the back end worked on */
    GROUP_CAPTURE,   /* by Query.capture */
    GROUP_COUNT,
} Group;

const char *group_name(Group group);
/* GROUP_COUNT when there is no such group. */
Group group_named(Text name);

static inline bool group_is_by_task(Group group) {
    return group >= GROUP_PROCESS && group <= GROUP_SOURCE_DIR;
}

static inline bool group_is_of_units(Group group) {
    return group >= GROUP_UNIT && group <= GROUP_SOURCE_DIR;
}

static inline bool group_is_by_location(Group group) {
    return group >= GROUP_LINE && group <= GROUP_DIR;
}

static inline bool group_is_for_builds(Group group) {
    return group >= GROUP_UNIT && group <= GROUP_OPTIMISED;
}

/* Whether its rows are things that a compiler did, of which a build's steps say nothing. */
static inline bool group_is_inside_compilers(Group group) {
    return group == GROUP_TEMPLATE || (group >= GROUP_HEADER && group <= GROUP_OPTIMISED);
}

static inline bool group_is_of_phases(Group group) {
    return group == GROUP_PHASE || group == GROUP_PASS;
}

typedef enum {
    STEP_ONLY,   /* list only these rows; their figures do not change */
    STEP_FOCUS,  /* keep the samples that pass through them */
    STEP_IGNORE, /* drop those samples */
    STEP_HIDE,   /* remove these frames, giving their self cost to the caller */
    STEP_KIND_COUNT,
} StepKind;

const char *step_kind_name(StepKind kind);

typedef enum {
    PICK_PATTERN, /* rows that `text` matches */
    PICK_NAMES,   /* rows named in `text`, a list with commas */
    PICK_ROW,     /* the row whose key is `key`; `text` is only for show */
    PICK_FLAG,    /* functions with the FunctionFlag `key`; `text` is only for show */
    PICK_IDS,     /* processes or tasks whose pid or tid is in `text`, a list with commas */
    PICK_TIME,    /* no rows, but the range of time that `text` spells */
} Pick;

/* Does something to some rows of a grouping. Rows of tasks select samples. */
typedef struct {
    StepKind kind;
    Group group;
    Pick pick;
    const char *text;
    uint64_t key;
} Step;

/* Whether it keeps or drops whole samples, whatever their stacks. */
static inline bool step_selects_samples(const Step *step) {
    return step->pick == PICK_TIME || group_is_by_task(step->group);
}

enum { MOST_STEPS = 32 };

typedef struct {
    const char *metric; /* NULL for the profile's default */
    Group group;
    const char *capture;
    Step steps[MOST_STEPS]; /* applied in order */
    size_t step_count;
    bool fold_recursion;
    bool shows_wrappers;  /* of a recording: every process, and not only its steps */
    bool shows_inlined;   /* inlined functions have rows and frames of their own */
    bool weighs_by_count; /* each sample that was taken counts as the metric's smallest step */
    bool by_share;        /* compare shares of each side's total, not amounts */
} Query;

/* False when the query is full. */
bool query_add_step(Query *query, Step step);
void query_remove_step(Query *query, size_t index);
/* Groups by a pattern, and drops the steps that named rows of the previous one. */
void query_group_by(Query *query, const char *capture);
/* Keeps the processes or the tasks whose ids are listed, as in "12,13", in place of any earlier
 * list. */
bool query_keep_ids(Query *query, Group group, const char *list, Error *error);
/* Keeps only that range of time, in place of any earlier one. */
bool query_keep_time(Query *query, const char *range, Error *error);
void query_drop_time(Query *query);
/* The step for its range of time, or NULL. */
const Step *query_time(const Query *query);
/* Whether its answer depends on which file or line the code is in. */
bool query_needs_locations(const Query *query);
bool query_equal(const Query *a, const Query *b);
/* Whether their steps leave the same samples and frames. */
bool query_selects_same(const Query *a, const Query *b);
