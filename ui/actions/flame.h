/* The flame graph's own keys. Its cursor is a node, and its zoom is one of that node's ancestors.
 */
#pragma once

#include "ui/app/app.h"

/* A box as last drawn. */
typedef struct {
    Node *node;
    Rect area;
} FlameBox;

typedef ARRAY(FlameBox) FlameBoxes;

#define FLAME_ORDER ((Order){SORT_TOTAL, false})

/* What a box's width stands for. In a comparison it is the mean of both shares, so that what is
 * new and what is gone both have room. */
static inline double flame_weight(const Node *node) {
    double share = MAX(costs_weight(&node->costs).percent, 0);
    return node->change ? (share + MAX(costs_weight(&node->change->before).percent, 0)) / 2 : share;
}

/* NULL when no child has any width. */
Node *flame_widest_child(Tree *tree, Node *node);

void flame_up(App *app);
void flame_down(App *app);
void flame_page_up(App *app);
void flame_page_down(App *app);
void flame_top(App *app);
void flame_left(App *app);
void flame_right(App *app);
void flame_zoom_in(App *app);
/* Backspace and Esc, which have their usual meaning once the graph is zoomed out. */
void flame_back(App *app);
void flame_widen(App *app);
void flame_mouse(App *app, Event event);
