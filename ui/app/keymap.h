/* Which keys each view has. */
#pragma once

#include "ui/app/bindings.h"

/* Replaces `bindings` with the keys that work in the view, in the order of the help: its own, and
 * then the shared ones to which it gives no other meaning. */
void keymap_of_view(const Views *views, const View *view, Bindings *bindings);
/* Replaces `bindings` with the keys of all views, each action once. */
void keymap_of_all(const Views *views, Bindings *bindings);
