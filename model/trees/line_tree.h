/* The source lines of one function, each with the functions that it calls. */
#pragma once

#include "model/costs/analysis.h"
#include "model/trees/tree.h"

/* `function` may be NO_ID, for a function that this profile lacks. */
Tree *line_tree_create(Analysis *analysis, FunctionId function);
