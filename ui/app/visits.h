/* Going somewhere so that Backspace comes back. */
#pragma once

#include "ui/app/transition.h"

/* Notes where the cursors are now. */
void app_remember_visit(App *app);
/* Drops the newest note, which must exist. */
void app_forget_visit(App *app);
/* A transition that can be gone back from. */
bool app_visit(App *app, Settings settings);
void app_go_back(App *app);
/* Visits the row in a view with side panes, dropping the filter and zooms if they hide it. */
void app_go_to_row(App *app, const Label *label);
