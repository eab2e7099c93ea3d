/* What the keys that views share do, by the file that holds each. */
#pragma once

#include "ui/app/visits.h"

/* mouse.c */
void mouse_handle(App *app, Gesture gesture);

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
void action_invert(App *app);

/* narrowing.c */
/* A typed pattern. One that does not compile, but matches a row literally, is quoted. */
const char *app_keep_pattern(App *app, const char *typed);
void action_filter(App *app);
void action_next_match(App *app);
void action_previous_match(App *app);
/* Keeps only that row, or stops keeping one of its group. */
void app_zoom(App *app, const Label *row);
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
void action_inline(App *app);
void action_system_headers(App *app);
void action_direct_headers(App *app);
void action_wrappers(App *app);
void action_undo(App *app);
void action_command(App *app);

/* annotating.c */
/* Opens the listing of the row's function, at the row's line if it is one. */
void app_annotate(App *app, const Label *label);
void action_annotate(App *app);
void action_edit(App *app);

/* trying.c */
void action_try(App *app);
/* The latest trial of the row's #include line, or NULL. */
const TrialResult *app_trial_of(const App *app, const Label *label);

/* toggles.c */
void action_toggle_relative(App *app);
void action_toggle_absolute(App *app);
void action_toggle_titles(App *app);
void action_toggle_full_names(App *app);
void action_toggle_warnings(App *app);

/* menus.c */
bool app_group_by(App *app, const char *pattern);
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
void action_copy_process(App *app);
void action_copy_command(App *app);
