/* Private to the interface: the app's state. */
#pragma once

#include "ui/app/overlay.h"
#include "ui/app/prompt.h"
#include "ui/app/view_screen.h"

typedef enum { FOCUS_MAIN, FOCUS_CALLERS, FOCUS_CALLEES, FOCUS_COUNT } Focus;

/* Somewhere that Backspace can return to. */
typedef struct {
    Settings settings;
    Focus focus;
    Trail main, side;
    size_t top;
    uint32_t zoom_depth;
} Visit;

typedef struct {
    const View *view;
    Rect area;
} ViewButton;

struct App {
    Study *study;
    AppOptions options;
    Settings settings;
    bool full_names, hide_titles;
    struct {
        bool hides_arrows, counts_jumps, is_raw, shows_places;
    } code_style;  /* of instructions */
    Arena strings; /* for those in the settings */

    Bindings bindings;       /* of the current view */
    Pane *panes;             /* by view; its tree is made when it is first shown */
    Pane sides[FOCUS_COUNT]; /* by Focus; they follow the main cursor */
    const Label *sides_subject;
    Focus focus;

    /* As last drawn. */
    int view_height; /* below the bars and above the detail line; 0 before the first screen */
    ARRAY(ViewButton) view_buttons;
    ARRAY(Rect) tab_buttons; /* by tab of the current view */

    ARRAY(Visit) visits;
    ARRAY(Query) earlier_queries;
    size_t steps_before_filter; /* tells Esc whether the filter or a step is newer */
    const char *filter_before_prompt;

    Gesture drag_start;   /* a click that a view wants the release of, or else all zeroes */
    StringPool dismissed; /* warnings */
    ARRAY(TrialResult) trials;
    const char *line_to_try; /* while the user is asked */
    Overlay overlay;
    Prompt prompt;
    Buffer message;
    EffectKind effect;
    Buffer effect_text;
    uint32_t effect_line;
};

static inline const ViewScreen *app_screen(const App *app) {
    return app->settings.view->screen;
}

/* The tabs of one view share its pane. */
Pane *app_main_pane(App *app);

static inline Pane *app_focused_pane(App *app) {
    return app->focus == FOCUS_MAIN ? app_main_pane(app) : &app->sides[app->focus];
}

static inline const Summary *app_summary(const App *app) {
    return study_summary(app->study);
}

/* The label under the focused cursor, or NULL. */
const Label *app_label(App *app);
/* The recorded process there, or the chief one of the row. All zeroes if it has none. */
ProcessRef app_process(App *app);
const char *app_keep(App *app, Text text);
/* NULL when the view has none, as things stand. */
const SidePanes *app_side_panes(const App *app);
SidePane app_side_pane(const App *app, Focus side);
OutlineOptions app_outline_options(const App *app, Focus focus);
/* Those that have not been dismissed. Free `items`. */
NoteList app_fresh_warnings(const App *app);
/* Whether the footer should offer the action, as things stand. */
bool app_hints_at(App *app, const Action *action);
/* Does what the key does in the current view. */
void app_press(App *app, int key);
