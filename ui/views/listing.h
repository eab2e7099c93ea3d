/* What the views of source and of instructions share. */
#pragma once

#include "ui/views/views.h"

void listing_go_to_hottest(App *app);
void listing_go_to_next_hot(App *app);
void listing_go_to_previous_hot(App *app);
/* The call that has a good part of the row's cost, or NULL. An interrupt is no call. */
const Node *listing_chief_callee(Tree *tree, Node *row);
/* The function that the cursor's row is, or calls most; NULL if there is none. */
const Label *listing_callee(App *app);
/* Goes back to where the listing was opened from. */
void listing_close(App *app);
/* The same, unless there is a filter to drop first. */
void listing_escape(App *app);

/* source_cell.c */
bool source_draw_row(App *app, Pen pen, Node *node, uint8_t emphasis);

/* instruction_cell.c */
bool instruction_draw_row(App *app, Pen pen, Node *node, uint8_t emphasis);
/* The row of the instruction that this one jumps to, or SIZE_MAX. */
size_t instruction_target_row(const Pane *pane, const Node *node);
