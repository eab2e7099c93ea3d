/* Every view is a tree of rows whose children are worked out when first asked for.
 * A flat table is a tree of depth one. */
#pragma once

#include "model/query/label.h"
#include "model/trees/change.h"

typedef enum { SORT_NATURAL, SORT_SELF, SORT_TOTAL, SORT_CALLS, SORT_NAME, SORT_NONE } SortKey;

typedef struct {
    SortKey key; /* SORT_NATURAL stands for the tree's own choice */
    bool reversed;
} Order;

typedef struct Node {
    const Label *label; /* NULL at the root */
    Costs costs;
    const Change *change; /* in a comparison, where `costs` are those after; otherwise NULL */
    const Figure *start;  /* when a step of a timeline started; otherwise NULL */
    struct Node *parent;
    uint64_t path;  /* identifies it by its own key and those above it */
    uint32_t depth; /* 0 at the root */
    uint32_t printed_rows;
    bool expandable;
    bool recursive; /* it is already on the path, so it is not expanded again */

    /* For tree.c and outline.c. */
    bool loaded;
    uint8_t sorted_as, openness;
    uint32_t child_count;
    struct Node **children;

    /* For the kind of tree. */
    uint32_t row;
    void *state;
} Node;

typedef struct {
    Node *const *items;
    size_t count;
} Nodes;

typedef ARRAY(Node *) NodeList;

/* The keys of a unit's children. */
enum { FRONT_END_KEY = 1, BACK_END_KEY, NEITHER_END_KEY };

typedef enum { MATCH_NONE, MATCH_BELOW, MATCH_HERE } Match;

typedef struct Tree Tree;

typedef struct {
    void (*load_children)(Tree *tree, Node *node); /* calls tree_add_child for each */
    Match (*match)(Tree *tree, Node *node);        /* under the current filter */
    void (*release)(Tree *tree); /* may be NULL; must not use the analysis, which may be gone */
} TreeKind;

/* Which figures a tree has anywhere, and so which columns are worth showing. */
typedef struct {
    bool self, total, calls;
} Provides;

struct Tree {
    const TreeKind *kind;
    void *state;
    Node root;
    const char *absence; /* why the profile cannot answer, when it cannot */
    const char *caveat;  /* how the figures fall short of exact, when they do */
    Provides provides;
    SortKey natural_sort;
    bool nested;            /* nodes can have children */
    bool placeholders_last; /* whatever the order */

    double largest[SORT_NONE]; /* percentages among the top-level nodes, by SortKey */
    Arena arena;
    NodeList new_children;
};

/* `state_size` zeroed bytes are at `state`. */
Tree *tree_create(const TreeKind *kind, size_t state_size);
/* A tree with no rows, that says why. */
Tree *tree_create_absent(const char *absence);
void tree_free(Tree *tree);

Node *tree_add_child(Tree *tree, Node *parent, const Label *label, Costs costs);
/* For a tree that presents the nodes of another one, which must outlive it. */
Node *tree_add_copy(Tree *tree, Node *parent, const Node *original);
void tree_describe_like(Tree *tree, const Tree *original);

/* Valid until the node's children are asked for in another order. */
Nodes tree_children(Tree *tree, Node *node, Order order);
/* NULL when the node has no child with that key. */
Node *tree_find_child(Tree *tree, Node *node, uint64_t key);
SortKey tree_sort_key(const Tree *tree, Order order);
/* The largest self or total percentage among the top-level nodes, once they are loaded. */
double tree_largest(const Tree *tree, SortKey key);

static inline Match tree_match(Tree *tree, Node *node) {
    return tree->kind->match(tree, node);
}

static inline Figure costs_figure(const Costs *costs, SortKey key) {
    if (key == SORT_CALLS)
        return costs->calls;
    return key == SORT_SELF ? costs->self : costs->total;
}

static inline const Delta *change_delta(const Change *change, SortKey key) {
    if (key == SORT_CALLS)
        return &change->calls;
    return key == SORT_SELF ? &change->self : &change->total;
}

/* The figure that SORT_TOTAL goes by: self cost stands in for an unknown total. */
static inline SortKey node_weight_key(const Node *node) {
    bool known = figure_known(node->costs.total) ||
                 (node->change && figure_known(node->change->before.total));
    return known ? SORT_TOTAL : SORT_SELF;
}

/* How much the node matters, in percent of the whole profile: its cost, or how much that changed.
 */
static inline double node_significance(const Node *node, bool by_self) {
    SortKey key = by_self ? SORT_SELF : node_weight_key(node);
    if (!node->change)
        return costs_figure(&node->costs, key).percent;
    double weight = change_delta(node->change, key)->weight;
    return weight < 0 ? -weight : weight;
}

#define UNSORTED ((Order){SORT_NONE, false})
