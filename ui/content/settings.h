/* What to show. The command line sets these, keys alter them, and reports follow them too.
 * It is a plain value; its strings must outlive every copy. */
#pragma once

#include "model/study/study.h"
#include "model/trees/opening.h"
#include "ui/content/source_finder.h"

/* See view.h. */
typedef struct View View;
typedef struct Views Views;
typedef struct ViewRows ViewRows;

typedef enum { LIST_ROWS, LIST_CALLERS, LIST_CALLEES, LIST_CHAINS } ListKind;

typedef struct {
    Query query;
    const Views *views; /* all that there are */
    const View *view;   /* NULL leaves the choice to settings_apply */
    const View *tab;    /* the tab last chosen, if that is a view of its own */
    bool inverted;      /* in the views that can be */
    const char *filter; /* NULL for none */
    ListKind list;
    Subject subject; /* whose callers, callees or source */
    const SourcePaths *sources;
    const char *program, *operands; /* what comes before and after these in a command line */
    const TrialResult *trial;       /* for the view that shows one */
    Order order;
    size_t top;
    double percent_limit; /* negative for the default */
    bool relative;        /* percentages are of what is selected, not of the whole profile */
    bool hides_source;    /* among instructions */
    bool shows_samples, shows_facts;
    const char *remark; /* on how the command line was understood, or NULL */
    bool for_programs;  /* they get every process of a timeline, with none folded away */
    bool absolute;      /* show amounts in place of percentages */
} Settings;

#define KERNEL_STEP ((Step){STEP_ONLY, GROUP_FUNCTION, PICK_FLAG, "kernel", FUNCTION_KERNEL})
#define SYSTEM_HEADERS_STEP                                                                        \
    ((Step){STEP_HIDE, GROUP_FUNCTION, PICK_FLAG, "system headers", FUNCTION_SYSTEM})

#define DIRECT_HEADERS_STEP                                                                        \
    ((Step){STEP_HIDE, GROUP_FUNCTION, PICK_FLAG, "indirect headers", FUNCTION_INDIRECT})

/* The table must outlive them. */
Settings settings_default(const Views *views);

/* As the command line spells them. */
const char *settings_view_name(const Settings *settings);
bool settings_choose_view(Settings *settings, const char *name);
/* Lists the subject's callers, callees or chains, or with LIST_ROWS shows its source. */
void settings_choose_subject(Settings *settings, ListKind list, Subject subject);
const char *sort_key_name(SortKey key);
/* Accepts "0.5", ".5" and "0.5%", and nothing negative. */
bool settings_parse_percent(const char *typed, double *percent);

/* Settles the view, and applies the query and the filter. */
bool settings_apply(Settings *settings, Study *study, Error *error);
/* Whether they ask for an inverted tree, in a view that can show one. */
bool settings_show_inverted(const Settings *settings);
/* The grouping in which the subject is a row. */
Group settings_subject_group(const Settings *settings);
/* The view's, or the usual ones for a list of callers or callees. Never NULL. */
const ViewRows *settings_rows(const Settings *settings);
TreeRequest settings_tree(const Settings *settings);
Tree *settings_open_tree(const Settings *settings, Study *study);
OutlineOptions settings_outline(const Settings *settings, const Summary *summary);
/* What to multiply the model's self or total percentages by. */
double settings_percent_scale(const Settings *settings, const Summary *summary, SortKey figure);
