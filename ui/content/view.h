/* What a view shows, on the screen and in reports alike. Each file in ui/views defines one.
 * A field that is left out has the usual behaviour. */
#pragma once

#include "ui/content/column_choice.h"

/* How the view acts on the screen; see ui/app/view_screen.h. */
typedef struct ViewScreen ViewScreen;

typedef struct {
    const char *name;
    Group group;      /* so that `--group` can choose the tab */
    const View *view; /* NULL unless it is another view than the one that has the tabs */
} ViewTab;

enum { MOST_TABS = 16 };

typedef struct {
    ViewTab items[MOST_TABS];
    size_t count;
} ViewTabs;

/* What a cost is called in the detail line, and what its change is called in a column's title. */
typedef struct {
    const char *word, *change_title;
} CostWords;

/* How a view's rows are made and written. A list of callers or callees does without these. */
struct ViewRows {
    /* For rows that are more than the study's tree. */
    Tree *(*open_tree)(const Settings *settings, Study *study);
    /* In place of self, total and calls. A comparison has columns of its own. */
    void (*offer_columns)(ColumnOffers *offers, const Tree *tree, const Notation *notation,
                          ColumnUse use);
    CostWords self, total;
    /* Total cost is what counts, so self cost stands in for it on a row that has no total. */
    bool judged_by_total;

    /* In reports. */
    double printed_from; /* the percent limit in those for people, unless one is set */
    /* How many rows below the top level to print at most. Without this, all are. */
    size_t (*printed_branches)(const Settings *settings, const Summary *summary, bool for_people);
    /* Opens the branches that people are shown, in place of that. */
    void (*open_for_people)(Outline *outline);
    const char *when_empty; /* tells people that there are no rows */
    /* Appends a line that goes above the rows of a text report. */
    void (*preface)(const Summary *summary, Buffer *out);
};

struct View {
    const char *name;          /* for --view; NULL if that cannot choose it */
    const char *inverted_name; /* only a view that has one can be inverted */
    TreeRequest tree;
    const ViewRows *rows;
    const ViewScreen *screen;
    const char *name_column; /* in place of what the grouping calls a row */

    /* Whether the profile has anything for it. */
    bool (*applies)(const Summary *summary);
    /* Whether to show it on a terminal when no view was asked for. */
    bool (*opens_first)(const Settings *settings, const Study *study);
    /* Completes the command line's settings, or says why they cannot show it. */
    bool (*prepare)(Settings *settings, const Study *study, Error *error);
    /* Replaces words in every view, for a profile that this one applies to. */
    void (*reword)(Wording *wording, const Settings *settings, const Summary *summary);

    ViewTabs (*tabs)(const Study *study, const Settings *settings);
    const View *tab_of; /* it has that view's keys, and its place in the tab bar */

    const View *stands_for; /* whose name it goes by, on the profiles that it applies to */

    bool needs_times;        /* which a report otherwise does not keep */
    bool leads_with_amounts; /* in place of percentages, until the user swaps them */
    bool shows_context;      /* also rows that are not selected, which then count as shown */
    /* It lists the code of the settings' subject, whole and in order. A filter marks its text. */
    bool is_listing;
    bool is_prose; /* its rows are sentences, and stand for nothing that the profile names */
};

struct Views {
    const View *const *items; /* in the order of the tab bar */
    size_t count;
    const View *home;    /* lists the rows of any grouping, with their callers and callees */
    const View *listing; /* what annotating a function opens */
    const View *disassembly;
};

/* The view that this one is a tab of, or else this one. */
static inline const View *view_owner(const View *view) {
    return view->tab_of ? view->tab_of : view;
}

static inline bool view_has_tabs(const View *view) {
    return view_owner(view)->tabs != NULL;
}

static inline bool view_applies(const View *view, const Summary *summary) {
    return !view->applies || view->applies(summary);
}

/* Whether the view has rows of the same kind under both settings, whatever their figures. */
bool view_has_same_rows(const View *view, const Settings *a, const Settings *b);
