/* A box over the view: a menu, or pages of text such as the help. */
#pragma once

#include "model/base/arena.h"
#include "ui/app/app.h"
#include "ui/screen/canvas.h"

typedef struct OverlayItem OverlayItem;

struct OverlayItem {
    const char *term; /* a key or a field's name, shown in a column of its own; may be NULL */
    const char *text;
    bool is_heading, is_verbatim;

    /* In a menu. */
    void (*choose)(App *app, const OverlayItem *item);
    const void *subject;
    long number;
    bool is_current;
};

typedef struct {
    const char *title; /* NULL while no overlay is open */
    bool is_menu;
    bool takes_columns;        /* a page whose sections may stand side by side */
    int passes_on;             /* a key that still works while it is open, or 0 */
    void (*confirm)(App *app); /* what Enter does on a page, besides closing it; or NULL */
    ARRAY(OverlayItem) items;
    Arena strings;
    size_t cursor;
    int scroll, shift;
    Rect area; /* of the items, as last drawn */
} Overlay;

void overlay_open(Overlay *overlay, const char *title, bool is_menu);
void overlay_close(Overlay *overlay);
/* Copies the item's strings. */
void overlay_add(Overlay *overlay, OverlayItem item);
/* In a menu, a term of one character is the key that chooses the item. */
void overlay_handle(App *app, Gesture gesture);
