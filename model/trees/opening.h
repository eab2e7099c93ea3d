/* Choosing which branches of an outline to open. It needs a refresh afterwards. */
#pragma once

#include "model/trees/outline.h"

/* Opens the heaviest nodes first, until `budget` rows have come into view. False if it stopped
 * short. */
bool outline_open_all(Outline *outline, Node *node, size_t budget);
/* Follows the heaviest child for as long as it dominates. Returns where that ends. */
Node *outline_open_hot_path(Outline *outline, Node *node);
/* Puts as much cost on the first screen as it can, in rows down to the level `deepest`. Small rows
 * that would push larger ones off the screen are left out. */
void outline_fill_screen(Outline *outline, uint32_t deepest);
