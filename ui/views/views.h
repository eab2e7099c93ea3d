/* Private to this folder: the views, and what they share. */
#pragma once

#include "ui/app/actions.h"
#include "ui/widgets/widgets.h"

extern const View FLAT_VIEW, TREE_VIEW, LOCATIONS_VIEW, FLAME_VIEW, BUILD_VIEW, TIMELINE_VIEW,
    SOURCE_VIEW;

/* A flame graph is printed as its call tree. */
extern const ViewRows CALL_TREE_ROWS;
