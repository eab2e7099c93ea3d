/* An outline with a cursor and a scroll position. */
#pragma once

#include "model/trees/outline.h"
#include "ui/columns.h"
#include "ui/screen/canvas.h"

typedef struct {
    Outline outline;
    size_t cursor, top;
    int shift;              /* columns of the names scrolled out to the left */
    uint32_t hidden_levels; /* levels of indentation scrolled out likewise */

    /* A flame graph lists no rows. It has these, and `top` is a depth. */
    bool is_flame;
    Node *chosen;
    uint32_t zoom_depth;

    /* As last drawn. */
    Rect area, titles;
    Columns columns;
} Pane;

/* The keys from the root down to a node. It outlives the tree. */
typedef ARRAY(uint64_t) Trail;

/* NULL when the pane is empty. */
Node *pane_node(const Pane *pane);
Trail pane_trail(const Pane *pane);
/* The deepest node along the trail; the root if there is none. */
Node *trail_follow(const Trail *trail, Tree *tree);

/* Lists the rows again, with the cursor on `node` or the nearest listed node above it. With NULL
 * it goes to the top. Returns whether it is on `node`. */
bool pane_show(Pane *pane, OutlineOptions options, Node *node);
void pane_move(Pane *pane, long rows);
/* Scrolls as little as it takes to have the cursor among `height` rows. */
void pane_scroll_to_cursor(Pane *pane, int height);
