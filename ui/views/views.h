/* Private to this folder: what views are made of. */
#pragma once

#include "ui/app/actions.h"
#include "ui/views/view_table.h"
#include "ui/widgets/widgets.h"

/* A flame graph is printed as its call tree. */
extern const ViewRows CALL_TREE_ROWS;
