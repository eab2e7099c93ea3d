/* Moves the app from one set of settings to the next, keeping the study, the trees and the cursors
 * in step. */
#pragma once

#include "ui/app/state.h"

/* Keeps the cursor on its row where that still exists. If the study refuses the settings, it says
 * why and nothing else happens. */
bool app_transition(App *app, Settings settings);
/* The same for a new query, which `u` can then undo. */
bool app_requery(App *app, Query query);
bool app_add_step(App *app, Step step);

void app_show_view(App *app, const View *view);
/* These do nothing in a view without tabs. The second wraps round, either way. */
void app_show_tab(App *app, size_t index);
void app_turn_tab(App *app, bool backward);

/* Puts the main cursor on the row. False if the view does not list it. */
bool app_select(App *app, const Label *label);
/* Points the side panes at the main cursor's row. */
void app_follow_cursor(App *app);
/* Call it before drawing. A tree is fitted to the height for as long as its cursor is at the top.
 */
void app_set_view_height(App *app, int height);
