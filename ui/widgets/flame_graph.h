/* The main pane's tree as nested boxes, outermost at the top, each as wide as its cost. */
#pragma once

#include "ui/app/state.h"

#define FLAME_SORT_KEY SORT_TOTAL
#define FLAME_ORDER ((Order){FLAME_SORT_KEY, false})

/* What a box's width stands for. In a comparison it is the mean of both shares, so that what is
 * new and what is gone both have room. */
static inline double flame_weight(const Node *node) {
    double share = MAX(costs_weight(&node->costs).percent, 0);
    return node->change ? (share + MAX(costs_weight(&node->change->before).percent, 0)) / 2 : share;
}

/* Zooms and scrolls to keep the chosen node in sight, and notes the boxes in the pane. */
void draw_flame(App *app, Canvas *canvas, Rect area);
