/* The one table of views. The rest of the program reaches them through its settings. */
#pragma once

#include "ui/app/bindings.h"
#include "ui/content/view.h"

extern const Views VIEWS;

/* Every action that a key runs in any view. NULL past the last one. */
const Action *action_at(size_t index);
/* Whether the action's keys run it in the view. */
bool action_applies(const Action *action, const View *view);
