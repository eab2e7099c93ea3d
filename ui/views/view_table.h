/* The one table of views. The rest of the program reaches them through its settings. */
#pragma once

#include "ui/app/bindings.h"
#include "ui/content/view.h"

/* A row for each view, in the order of the tab bar, with what it adds to the choices of --view.
 * It is a macro so that the table of options can hold those choices as a constant. */
#define EACH_VIEW(ROW)                                                                             \
    ROW(FLAT_VIEW, "flat")                                                                         \
    ROW(TREE_VIEW, "|tree|inverted")                                                               \
    ROW(LOCATIONS_VIEW, "|locations")                                                              \
    ROW(FLAME_VIEW, "|flame|inverted-flame")                                                       \
    ROW(BUILD_VIEW, "|build")                                                                      \
    ROW(FINDINGS_VIEW, "|findings")                                                                \
    ROW(TIMELINE_VIEW, "|timeline")                                                                \
    ROW(ACTIVITY_VIEW, "")                                                                         \
    ROW(SOURCE_VIEW, "")                                                                           \
    ROW(INSTRUCTIONS_VIEW, "")

#define VIEW_DECLARATION(view, choices) extern const View view;
EACH_VIEW(VIEW_DECLARATION)

/* It is only ever printed, so it is in no table. */
extern const View TRIAL_VIEW;

#define CHOICES_OF_VIEW(view, choices) choices
#define VIEW_CHOICES EACH_VIEW(CHOICES_OF_VIEW)

extern const Views VIEWS;

/* Every action that a key runs in any view. NULL past the last one. */
const Action *action_at(size_t index);
/* Whether the action's keys run it in the view. */
bool action_applies(const Action *action, const View *view);
