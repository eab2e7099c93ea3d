/* An outline with a cursor and a scroll position. */
#pragma once

#include "model/trees/outline.h"
#include "ui/content/columns.h"
#include "ui/screen/canvas.h"

typedef struct Pane Pane;

/* A way to show a tree that lists no rows, so that the cursor is on a node. */
typedef struct {
    Order order;
    /* Chooses the node, or the first choice for NULL or the root. Returns whether it is `node`. */
    bool (*choose)(Pane *pane, Node *node);
} Picture;

typedef struct {
    Node *node;
    Rect area;
} NodeBox;

struct Pane {
    Outline outline;
    size_t cursor, top;
    size_t start_row;       /* where the cursor was put when the rows were listed */
    bool has_jumped;        /* since it last scrolled */
    int shift;              /* columns of the names scrolled out to the left */
    uint32_t hidden_levels; /* levels of indentation scrolled out likewise */

    /* With a picture these take the place of the cursor, and `top` is a depth. */
    const Picture *picture;
    Node *chosen;
    uint32_t zoom_depth;
    IdMap modules_drawn; /* numbers them, for their colours */

    /* As last drawn. */
    Rect area, titles, chart;
    Columns columns;
    int margin;           /* before the columns, for the arrows of a comparison */
    bool abbreviates;     /* Java packages, in every row */
    int places_after;     /* the width of the names, where files or modules follow them; or 0 */
    ARRAY(NodeBox) boxes; /* of a picture */
};

/* The keys from the root down to a node. It outlives the tree. */
typedef ARRAY(uint64_t) Trail;

/* Frees what the pane holds, and leaves it as it was before it was first shown. */
void pane_clear(Pane *pane);
/* NULL when the pane is empty. */
Node *pane_node(const Pane *pane);
/* Whether the cursor is where it started, which tells nothing of what the user is after. */
bool pane_is_at_start(const Pane *pane);
Trail pane_trail(const Pane *pane);
/* The deepest node along the trail; the root if there is none. */
Node *trail_follow(const Trail *trail, Tree *tree);

/* Lists the rows again, with the cursor on `node` or the nearest listed node above it. With NULL
 * it goes to the top. Returns whether it is on `node`. */
bool pane_show(Pane *pane, OutlineOptions options, Node *node);
void pane_move(Pane *pane, long rows);
/* If the row is off the screen, it will be shown with the rows around it. */
void pane_jump(Pane *pane, size_t row);
/* Scrolls as little as it takes to have the cursor among `height` rows. */
void pane_scroll_to_cursor(Pane *pane, int height);
