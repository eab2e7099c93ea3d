/* The model's main interface: profiles, the current query and filter, and their trees. */
#pragma once

#include "model/base/progress.h"
#include "model/build/overview.h"
#include "model/build/trial_plan.h"
#include "model/findings/findings.h"
#include "model/study/note_set.h"
#include "model/trees/tree.h"

typedef struct Study Study;

/* Takes over the profiles. In a comparison the first `base_count` are the runs before, and the rest
 * the runs after; otherwise there is one. Apply a query before anything else. */
Study *study_create(Profile *const *profiles, size_t base_count, size_t count);
void study_free(Study *study);

/* Slow work reports to `progress` from now on, and stops when that is cancelled. It may be NULL. */
void study_watch(Study *study, Progress *progress);

/* Asks a question. NULL or "" is no filter. On failure nothing changes. */
bool study_apply(Study *study, const Query *query, const char *filter, Error *error);
/* When study_apply changes this number, trees made earlier may only be freed. Labels last as long
 * as the study. */
unsigned study_generation(const Study *study);

typedef enum {
    TREE_FLAT,
    TREE_TOP_DOWN,
    TREE_INVERTED,
    TREE_LOCATIONS,
    TREE_CALLERS,
    TREE_CALLEES,
    TREE_BUILD,  /* the Build view's tree for the current grouping */
    TREE_CHAINS, /* the chains by which units reach one row */
    TREE_TIMELINE,
    TREE_LINES, /* of one function, each with those that it calls; or a file's #include lines */
    TREE_INSTRUCTIONS,
    TREE_ACTIVITY, /* the timeline of samples */
} TreeShape;

/* The row with this key or, when the key is 0, the rows with this name. */
typedef struct {
    const char *name;
    uint64_t key;
} Subject;

typedef struct {
    TreeShape shape;
    Subject subject;   /* for callers, callees and lines */
    bool needs_totals; /* to draw children inside their parents */
    bool for_programs; /* rows need no notes, and a timeline has even the wrappers */
    bool with_samples; /* rows also count their samples */
} TreeRequest;

/* The stacks that the query and the filter leave, as a new profile with one metric.
 * NULL, with the reason, when there are no such stacks. Without `with_lines`, frames may lack them.
 */
Profile *study_export(Study *study, bool with_lines, Error *error);

/* Does the slow work that the tree needs, whatever the query. False, with `error` set, if that is
 * cancelled. */
bool study_prepare(Study *study, TreeRequest request, Error *error);
/* Never NULL: a tree that the profile cannot give has an `absence`. */
Tree *study_tree(Study *study, TreeRequest request);
/* Whether the row, which may be NULL, is one of its own `callers`. If so, its other callers' cost
 * lies further down that tree. */
bool study_calls_itself(const Study *study, Tree *callers, const Label *label);
/* A node for the row, by way of the heaviest branches that lead to one; or NULL. */
Node *study_locate(Study *study, Tree *tree, const Label *label);

typedef struct {
    const Profile *profile;
    const char *metric, *unit;
    double total;
    Figure kept; /* the self cost that the query's steps leave */
    size_t rows;
    double sampled; /* the percentage that is still in the call tree, listed or not */
    bool steps_only_choose_rows;
    bool selects_samples;   /* the steps drop some, and leave every row listed */
    bool amounts_estimated; /* only the percentages were printed */
    bool has_locations;     /* or will have, once they are looked up */
    bool has_calls;         /* it says who calls whom */
    bool has_call_totals;   /* and how much cost passes along each call */
    bool can_locate;        /* a function without a file may still have source lines */
    bool can_inline, has_addresses;
    bool has_processes, has_tasks; /* it tells them apart by more than the names of threads */
    bool has_times;
    Period period;  /* that a range counts in */
    Period window;  /* the range, or else all of that */
    Figure samples; /* how many were taken in all */
    bool filtered;
    size_t matched_rows;
    Costs matched;

    /* In a comparison, where `total` is the mean of the runs after. */
    size_t base_runs, runs_after;
    const char *base_metric, *base_unit;
    double base_total;
    double wall, base_wall; /* the mean of each side's last builds; 0 if a run has no timeline */
    bool amounts_comparable;
    bool selects_rows;      /* on either side */
    Change selected_change; /* of the rows that the steps and the filter leave, together */

    BuildKind build;
    BuildOverview overview;
} Summary;

const Summary *study_summary(const Study *study);
/* Whether the runs of a comparison measure different things. If so, `error` names both units. */
bool study_units_differ(const Study *study, const char *metric, Error *error);
/* These three need no query. */
BuildContents study_build_contents(const Study *study);
const Profile *study_newest_profile(const Study *study);
bool study_compares(const Study *study);
/* Of the metric with this name, or of the default one; it needs no query. */
BuildKind study_build_kind(const Study *study, const char *metric);
/* The first metric that a build tool or a recording gives; NULL when there is none. */
const char *study_timeline_metric(const Study *study);
/* Whether the metric with this name, or the default one, says when its costs were incurred. */
bool study_has_times(const Study *study, const char *metric);
/* What to change in the build, the largest saving first, whatever the query. They last as long as
 * the study. A comparison has none. */
const Findings *study_findings(Study *study);
/* `spelled` is FILE:LINE. Free the plan even on failure. */
bool study_plan_trial(Study *study, const char *spelled, TrialPlan *plan, Error *error);
/* The notes and warnings, the most severe first. Free `items`. */
NoteList study_notes(const Study *study);
/* Whether the pattern matches any row, were it the filter. */
bool study_would_match(Study *study, const char *pattern);
bool study_filter_matches(const Study *study, Text text);

/* The rows of a group by task that have cost in the current metric and range of time, whatever the
 * other steps, heaviest first. Free `items`. */
typedef struct {
    const Label *label;
    Figure cost;
} TaskCost;
typedef ARRAY(TaskCost) TaskList;
TaskList study_tasks(Study *study, Group group);

/* The subject's row in any grouping, the heaviest if there are several; or NULL. */
const Label *study_find_row(Study *study, Group group, Subject subject);
/* The same for a function, with its source file wherever that can be found. */
const Label *study_find_source(Study *study, Subject function);
/* The row of `group` that holds most of the given row's cost, or NULL. */
const Label *study_related_row(Study *study, const Label *label, Group group);
/* Of the recorded processes behind the row, one that failed or else the longest. Its `profile` is
 * NULL if there is none. */
ProcessRef study_find_process(Study *study, const Label *label);
/* The report's lines for the row's functions, with the headings above them. Free `items`. */
typedef ARRAY(const Excerpt *) ExcerptList;
ExcerptList study_excerpts(Study *study, const Label *label);
/* Source text that the profile carries for a line; often empty. */
Text study_snippet(const Study *study, const char *file, uint32_t line);
/* Why the function, which may be NULL, has no source lines, and what to do. It lasts as long as the
 * study. */
const char *study_explain_no_lines(Study *study, const Label *function);
