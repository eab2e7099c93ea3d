/* A function's source text, with the model's cost for each line beside it. */
#pragma once

#include "model/study/study.h"
#include "ui/content/source_file.h"

/* Takes over `lines`, a TREE_LINES of the function, and adds headings and the lines between. */
Tree *listing_create(Study *study, Tree *lines, const Label *function, const SourcePaths *paths);
