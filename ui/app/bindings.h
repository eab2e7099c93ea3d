/* Keys and what they do. They drive dispatch, the help, the footer and the row menu. */
#pragma once

#include "ui/app/app.h"

typedef enum {
    HINT_WHERE_BOUND,
    HINT_ON_REQUEST, /* in the views whose `hints` name the key */
    HINT_ALWAYS,     /* even in a view with nothing to show; the footer keeps room for it */
    HINT_LAST,       /* the same, and after those */
} HintScope;

typedef struct {
    const char *keys;    /* their names, with spaces between */
    const char *vi_keys; /* in place of those under --keys vi; NULL if the same */
    const char *help;
    void (*run)(App *app);
    bool (*suits)(const View *view); /* limits a key that views share; NULL if it suits all */

    const char *hint;                   /* a word for the footer, or NULL */
    bool (*hint_helps)(const App *app); /* at this moment; NULL if it always does */
    HintScope hint_scope;

    bool needs_row; /* it acts on the cursor's row, so the row menu lists it */
} Action;

/* One section of the help. */
typedef struct {
    const char *title;
    const Action *items;
    size_t count;
} ActionSection;

typedef struct {
    const char *section;
    const Action *action;
    bool is_views_own;
} Binding;

typedef ARRAY(Binding) Bindings;

const char *action_keys(const Action *action, bool vi_keys);
/* Whether the first of the action's keys is among the names, which have spaces between them. */
bool action_is_among(const Action *action, const char *names);

/* Runs the first action that has the key, if there is one. */
void bindings_run(const Bindings *bindings, int key, bool vi_keys, App *app);
