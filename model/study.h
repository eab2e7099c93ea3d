/* The model's front door: profiles, the current query and filter, and the trees that they give. */
#pragma once

#include "model/base/progress.h"
#include "model/trees/tree.h"

typedef struct Study Study;

/* Takes over the profile. Apply a query before anything else. */
Study *study_create(Profile *profile);
void study_free(Study *study);

/* On success, trees made earlier may only be freed. On failure nothing changes. */
bool study_apply(Study *study, const Query *query, Progress *progress, Error *error);
/* NULL or "" is no filter. Trees stay valid. On failure nothing changes. */
bool study_filter(Study *study, const char *pattern, Error *error);

typedef enum {
    TREE_FLAT,
    TREE_TOP_DOWN,
    TREE_INVERTED,
    TREE_LOCATIONS,
    TREE_CALLERS,
    TREE_CALLEES,
} TreeShape;

typedef struct {
    TreeShape shape;
    /* For the shapes that are about one row: all rows with this name, or else the one with `key`.
     */
    const char *name;
    uint64_t key;
} TreeRequest;

/* Never NULL: a tree that the profile cannot give has an `absence`. */
Tree *study_tree(Study *study, TreeRequest request);
/* A node for the row, by way of the heaviest branches that lead to one; or NULL. */
Node *study_locate(Study *study, Tree *tree, const Label *label);

typedef struct {
    const Profile *profile;
    const char *metric, *unit;
    double total;
    Figure kept; /* the self cost that the query's steps leave */
    size_t rows;
    bool steps_only_choose_rows;
    bool amounts_estimated; /* only the percentages were printed */
    bool filtered;
    size_t matched_rows;
    Costs matched;
} Summary;

const Summary *study_summary(const Study *study);
/* What to know before trusting the figures. Free `items`. */
typedef ARRAY(const char *) NoteList;
NoteList study_notes(const Study *study);
/* Whether the pattern matches any row, were it the filter. */
bool study_would_match(const Study *study, const char *pattern);

/* The threads that have cost in the current metric, whatever the steps, heaviest first. */
typedef struct {
    const Label *label;
    Figure cost;
} ThreadCost;
typedef ARRAY(ThreadCost) ThreadList;
ThreadList study_threads(Study *study);

/* Whether a row of the current grouping has this name or symbol. */
bool study_has_row_named(const Study *study, const char *name);
/* The row of `group` that holds most of the given row's cost, or NULL. */
const Label *study_related_row(Study *study, const Label *label, Group group);
/* The report's lines for the row's functions, with the headings above them. Free `items`. */
typedef ARRAY(const Excerpt *) ExcerptList;
ExcerptList study_excerpts(Study *study, const Label *label);
