/* How a view looks and acts on the screen. Only `draw` and, unless it is a tab of another view,
 * `title` are needed; a field that is left out has the usual behaviour. */
#pragma once

#include "ui/app/bindings.h"
#include "ui/app/pane.h"
#include "ui/content/view.h"

/* A pane below the table, which follows its cursor. */
typedef struct {
    const char *title;
    TreeShape shape; /* of a tree about the cursor's row */
} SidePane;

typedef struct {
    SidePane callers, callees; /* the second has no title if there is only one */
} SidePanes;

/* A cell of a COLUMN_DRAWN. */
typedef struct {
    const Summary *summary;
    Tree *tree;
    Node *node;
    int width;                /* of the column, though the pen may end sooner */
    double cells_per_percent; /* for bars that the largest row fills */
} DrawnCell;

struct ViewScreen {
    const char *title;  /* in the tab bar */
    const char *about;  /* leads the help; NULL leaves that to the wording */
    Action opener;      /* without keys, the tab bar has the view only while it is shown */
    ActionSection keys; /* its own, which come before those that views share */
    const ActionSection *more_keys; /* that it shares with a few others; may be NULL */
    const char *hints;              /* the keys with HINT_ON_REQUEST that the footer offers */

    /* Drawing. */
    void (*draw)(App *app, Canvas *canvas, Rect area); /* draw_main_table, or more than that */
    const Picture *picture;                            /* for a view that lists no rows */
    const SidePanes *(*side_panes)(const Settings *settings); /* may return NULL */
    void (*draw_cell)(Pen pen, DrawnCell cell);
    void (*draw_cell_title)(Pen pen);
    /* Draws what follows a row's figures, or returns false to leave that to the usual behaviour. */
    bool (*draw_name)(App *app, Pen pen, Node *node, uint8_t emphasis);
    /* Appends what ends a row, in place of its file or module, in at most `width` columns. */
    void (*describe_aside)(Pane *pane, Node *node, int width, const Glyphs *glyphs, Buffer *out);
    void (*draw_detail)(Pen pen, const Node *node); /* the line about the cursor's row */
    /* How much of a wide table to keep for the names; 0 for the usual share. */
    int (*room_for_names)(const Summary *summary, int width);
    bool has_long_names_below; /* so measuring the top level does not tell what they need */

    /* Opening and leaving. */
    void (*open_branches)(Outline *outline); /* of a new tree, or under a new filter */
    /* Where to put the cursor for a row of any grouping; NULL if nowhere. */
    Node *(*locate)(Study *study, Tree *tree, const Label *label);
    void (*place_cursor)(App *app); /* in place of following the row that it was on */
    void (*leave)(Settings *next);  /* when the user chooses a view */
    bool stays_when_regrouped;      /* the others give way to the home view */

    /* These return false to leave it to the usual behaviour. */
    bool (*enter)(App *app, Node *node); /* on a row of the main pane */
    bool (*mouse)(App *app, Gesture gesture);
};
