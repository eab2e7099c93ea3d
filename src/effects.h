/* Performs the app's side effects: anything that needs files, processes or the real terminal. */
#pragma once

#include "ui/app/app.h"
#include "ui/screen/terminal.h"

/* Tells the app how it went. */
void effect_perform(Effect effect, App *app, Terminal *terminal);
