/* Private to the interface: the app's state, and the changes that actions are made of. */
#pragma once

#include "ui/actions/actions.h"
#include "ui/actions/flame.h"
#include "ui/app/overlay.h"
#include "ui/app/pane.h"
#include "ui/app/prompt.h"
#include "ui/build_tabs.h"

typedef enum { FOCUS_MAIN, FOCUS_CALLERS, FOCUS_CALLEES, FOCUS_COUNT } Focus;

/* Somewhere that Backspace can return to. */
typedef struct {
    Settings settings;
    Focus focus;
    Trail main, side;
    size_t top;
    uint32_t zoom_depth;
} Visit;

struct App {
    Study *study;
    AppOptions options;
    Settings settings;
    bool full_names, hide_titles, hurried;
    Arena strings; /* for those in the settings */

    Pane views[VIEW_COUNT];  /* a view's tree is made when it is first shown */
    Pane sides[FOCUS_COUNT]; /* by Focus; they follow the main cursor */
    const Label *sides_subject;
    Focus focus;

    /* As last drawn. */
    Rect tabs[VIEW_COUNT], build_tabs[MOST_BUILD_TABS];
    FlameBoxes flame_boxes;

    ARRAY(Visit) visits;
    ARRAY(Query) earlier_queries;
    size_t steps_before_filter; /* tells Esc whether the filter or a step is newer */
    const char *filter_before_prompt;

    Overlay overlay;
    Prompt prompt;
    Buffer message;
    EffectKind effect;
    Buffer effect_text;
    uint32_t effect_line;
};

static inline Pane *app_main_pane(App *app) {
    return &app->views[app->settings.view];
}

static inline Pane *app_focused_pane(App *app) {
    return app->focus == FOCUS_MAIN ? app_main_pane(app) : &app->sides[app->focus];
}

static inline const Summary *app_summary(const App *app) {
    return study_summary(app->study);
}

/* The label under the focused cursor, or NULL. */
const Label *app_label(App *app);
const char *app_keep(App *app, Text text);
/* A typed pattern. One that does not compile, but matches a row literally, is quoted. */
const char *app_keep_pattern(App *app, const char *typed);
bool app_has_sides(const App *app);
OutlineOptions app_outline_options(const App *app, Focus focus);

/* Moves to other settings, keeping the cursor on its row where that still exists.
 * If the study refuses them, it says why and nothing changes. */
bool app_change(App *app, Settings settings);
/* The same for a new query, which `u` can then undo. */
bool app_change_query(App *app, Query query);
bool app_add_step(App *app, Step step);
bool app_group_by(App *app, const char *pattern);
/* Puts the main cursor on the row. False if the view does not list it. */
bool app_select(App *app, const Label *label);
/* Points the side panes at the main cursor's row. */
void app_follow_cursor(App *app);
void app_remember_visit(App *app);
/* Changes the settings so that Backspace comes back. */
bool app_visit(App *app, Settings settings);
void app_forget_visit(App *app);
void app_drop_trees(App *app);
