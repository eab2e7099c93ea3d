/* The one table of keys. It drives dispatch, the help screen, the footer and the row menu. */
#pragma once

#include "ui/app/app.h"

#define IN_VIEW(view) (1U << (view))
#define EVERYWHERE (~0U)

typedef struct {
    const char *section; /* starts a section of the help, or is NULL */
    const char *keys;    /* their names, with spaces between */
    const char *vi_keys; /* in place of those under --keys vi; NULL if the same */
    const char *help;
    void (*run)(App *app);
    unsigned views;   /* where it applies; 0 is everywhere */
    bool needs_row;   /* it acts on the cursor's row, so the row menu lists it */
    const char *hint; /* a word for the footer */
    unsigned hint_views;
} Action;

/* NULL past the last one. Of the actions with one key, the first that applies is run. */
const Action *action_at(size_t index);
const char *action_keys(const Action *action, bool vi_keys);
bool action_applies(const Action *action, View view);
/* Whether the view gives the action's first key another meaning. */
bool action_is_overridden(const Action *action, View view);
void actions_dispatch(App *app, int key);
void mouse_handle(App *app, Event event);

/* moving.c */
void action_up(App *app);
void action_down(App *app);
void action_page_up(App *app);
void action_page_down(App *app);
void action_first(App *app);
void action_last(App *app);
void action_left(App *app);
void action_right(App *app);
void action_next_pane(App *app);
void action_previous_pane(App *app);
void action_toggle(App *app);
void action_expand(App *app);
void action_collapse(App *app);
void action_expand_all(App *app);
void action_collapse_all(App *app);
void action_hot_path(App *app);

/* visiting.c */
void action_enter(App *app);
void action_back(App *app);
void action_show_view(App *app, View view);
void action_flat_view(App *app);
void action_tree_view(App *app);
void action_locations_view(App *app);
void action_flame_view(App *app);
void action_invert(App *app);

/* narrowing.c */
void action_filter(App *app);
void action_next_match(App *app);
void action_previous_match(App *app);
void action_zoom_module(App *app);
void action_zoom_thread(App *app);
void action_zoom_kernel(App *app);
void action_widen(App *app);
void action_percent_limit(App *app);

/* transforming.c */
void action_focus(App *app);
void action_ignore(App *app);
void action_hide(App *app);
void action_fold_recursion(App *app);
void action_undo(App *app);
void action_command(App *app);

/* annotating.c */
void action_annotate(App *app);
void action_hottest_line(App *app);
void action_next_hot_line(App *app);
void action_previous_hot_line(App *app);
void action_follow_call(App *app);
void action_leave_source(App *app);
void action_edit(App *app);

/* building.c */
void action_build_view(App *app);
void action_build_tab(App *app, size_t index);
void action_next_tab(App *app);
void action_previous_tab(App *app);
void action_build_enter(App *app);
void action_system_headers(App *app);

/* menus.c */
void action_row_menu(App *app);
void action_sort_menu(App *app);
void action_sort_by(App *app, SortKey key);
void action_group_menu(App *app);
void action_metric_menu(App *app);
void action_thread_menu(App *app);

/* pages.c */
void action_help(App *app);
void action_info(App *app);
void action_original(App *app);

/* handing_on.c */
void action_print(App *app);
void action_copy_view(App *app);
void action_copy_command(App *app);
