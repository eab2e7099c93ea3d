/* A tree as a list of its visible rows. The screen and the printed reports both draw this.
 * What was opened is remembered by path, so it survives sorting, filtering and a new tree. */
#pragma once

#include "model/base/id_map.h"
#include "model/base/progress.h"
#include "model/trees/tree.h"

typedef struct {
    Order order;
    bool filtered;        /* keep matches, the way to them, and what is below them */
    bool one_level;       /* as if nothing could be expanded */
    double percent_limit; /* leave out smaller rows */
    size_t top;           /* 0 for no limit */
    Progress *progress;   /* watches searches and expansions, and can stop them; may be NULL */
} OutlineOptions;

typedef struct {
    Tree *tree; /* owned */
    OutlineOptions options;
    NodeList rows;
    IdMap opened;
} Outline;

void outline_free(Outline *outline);
/* Takes over the tree, or NULL, and frees the previous one. It lists no rows yet. */
void outline_set_tree(Outline *outline, Tree *tree);
void outline_refresh(Outline *outline, OutlineOptions options);

bool outline_is_open(Outline *outline, Node *node);
void outline_set_open(Outline *outline, size_t row, bool open);

/* These change what is open, and need a refresh afterwards. */
void outline_open(Outline *outline, Node *node);
void outline_open_above(Outline *outline, Node *node);
/* Opens the heaviest nodes first, until `budget` rows have come into view. False if it stopped
 * short. */
bool outline_open_all(Outline *outline, Node *node, size_t budget);
void outline_close_all(Outline *outline, Node *node);
/* Follows the heaviest child for as long as it dominates. Returns where that ends. */
Node *outline_open_hot_path(Outline *outline, Node *node);

typedef enum { SEARCH_FOUND, SEARCH_EXHAUSTED, SEARCH_ABANDONED } SearchEnd;
/* Moves `*node` to the next match in reading order, wrapping round, also inside closed nodes. */
SearchEnd outline_next_match(Outline *outline, Node **node, bool backward);
