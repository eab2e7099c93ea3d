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
    size_t screen_rows;   /* how many can be seen at once; 0 in a report */
    Progress *progress;   /* watches searches and expansions, and can stop them; may be NULL */
} OutlineOptions;

typedef struct {
    Tree *tree; /* owned */
    OutlineOptions options;
    NodeList rows;
    IdMap opened;
    NodeList previewed;
    bool opens_previews; /* while this is set, whatever is opened is only previewed */
} Outline;

void outline_free(Outline *outline);
/* Takes over the tree, or NULL, and frees the previous one. It lists no rows yet. */
void outline_set_tree(Outline *outline, Tree *tree);
void outline_refresh(Outline *outline, OutlineOptions options);

/* Whether the percent limit and the filter let the node be listed, whatever is above it. */
bool outline_admits(Outline *outline, Node *node);
bool outline_is_large_enough(const Outline *outline, const Node *node);
bool outline_is_open(Outline *outline, Node *node);
/* How many children of an open node are not listed, because it is only previewed. */
size_t outline_left_out(const Outline *outline, const Node *node);
void outline_set_open(Outline *outline, size_t row, bool open);
/* False once the user has stopped a long search or expansion. */
bool outline_may_go_on(const Outline *outline);

/* These change what is open, and need a refresh afterwards. */
void outline_open(Outline *outline, Node *node);
/* Opens the node without remembering that, and lists only `shown` of its children unless there is a
 * filter. What the user opened or closed stays so, though a filter overrides the latter. */
void outline_preview(Outline *outline, Node *node, Nodes shown);
void outline_drop_previews(Outline *outline);
/* Opens no more than it takes to list the node. */
void outline_open_above(Outline *outline, Node *node);
void outline_close_all(Outline *outline, Node *node);

typedef enum { SEARCH_FOUND, SEARCH_EXHAUSTED, SEARCH_ABANDONED } SearchEnd;
/* Moves `*node` to the next match in reading order, wrapping round, also inside closed nodes. */
SearchEnd outline_next_match(Outline *outline, Node **node, bool backward);
