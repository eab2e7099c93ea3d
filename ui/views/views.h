/* Private to this folder: what views are made of. */
#pragma once

#include "ui/app/actions.h"
#include "ui/views/view_table.h"
#include "ui/widgets/widgets.h"

/* build.c. The key that zooms elsewhere tries an #include line, which is in no one unit. */
#define TRY_OR_ZOOM_HELP "try it without the #include; else zoom as usual"
void try_or_zoom(App *app);
bool lists_includes(const App *app);
/* The panes about an #include line. */
extern const SidePanes INCLUDE_PANES;

/* A flame graph is printed as its call tree. */
extern const ViewRows CALL_TREE_ROWS;
