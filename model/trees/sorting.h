#pragma once

#include "model/trees/tree.h"

/* Largest first, or names from A to Z. Unknown figures come last. The order is total, so it does
 * not depend on how the profile was read. */
void sort_nodes(Node **nodes, size_t count, Order order, bool placeholders_last);
