/* Every view is a tree of rows whose children are worked out when first asked for.
 * A flat table is a tree of depth one. */
#pragma once

#include "model/query/label.h"
#include "model/trees/change.h"

typedef enum {
    SORT_NATURAL,
    SORT_SELF,
    SORT_TOTAL,
    SORT_CALLS,
    SORT_MEMORY, /* from here to SORT_START, they go by a named figure */
    SORT_UNITS,
    SORT_REBUILD,
    SORT_FRONT,
    SORT_BACK,
    SORT_START,
    SORT_NAME,
    SORT_NONE,
} SortKey;

static inline bool sort_key_is_named(SortKey key) {
    return key >= SORT_MEMORY && key <= SORT_START;
}

typedef struct {
    SortKey key; /* SORT_NATURAL stands for the tree's own choice */
    bool reversed;
} Order;

typedef enum {
    ROW_ORDINARY,     /* whatever its label names, with its costs */
    ROW_HEADING,      /* names the file of the lines below it, and has no costs */
    ROW_SOURCE_LINE,  /* a line of source that has costs */
    ROW_CONTEXT_LINE, /* one that has none, and is there to be read */
    /* The parts of a translation unit. */
    ROW_FRONT_END,
    ROW_BACK_END,
    ROW_NEITHER_END,
    ROW_CHAIN,    /* of headers, with CHAIN_SEPARATOR between their names */
    ROW_LINK,     /* one of those, which has no costs */
    ROW_SENTENCE, /* a finding, or the result of a trial */
    ROW_INSTRUCTION,
    ROW_ACTIVITY, /* of the timeline of samples */
} RowKind;

#define CHAIN_SEPARATOR " > "

enum { MOST_NAMED_FIGURES = 16, MOST_NAMED_TEXTS = 6 };

/* When a row of a timeline began, and how long it lasted. */
#define FIGURE_START "start"
#define FIGURE_WALL "wall"

/* The unit of a figure that is 1 for yes and 0 for no. */
#define UNIT_FLAG "flag"

/* Names a figure that the rows of a tree have besides their costs. */
typedef struct {
    const char *name; /* also that of its field in JSON and CSV */
    const char *unit;
    /* For rows with no self cost: this figure is sorted, compared and written in its place. */
    bool answers_for_self;
    SortKey sorts_as; /* a named key, if it is the figure for that */
} FigureName;

typedef struct {
    const FigureName *name;
    Figure figure;
} NamedFigure;

typedef struct Node {
    const Label *label; /* NULL at the root */
    Costs costs;
    const Change *change;      /* in a comparison, where `costs` are those after; otherwise NULL */
    NamedFigure *figures;      /* `figure_count` of them */
    const char *const *texts;  /* NULL, or one for each of the tree's `text_names` */
    const ProcessRef *process; /* NULL unless the row is one process of a recording */
    const void *detail;        /* or NULL; its kind says of what type */
    struct Node *parent;
    uint64_t path;  /* identifies it by its own key and those above it */
    uint32_t depth; /* 0 at the root */
    uint32_t printed_rows;
    uint32_t occurrence; /* how many of its siblings have the same label and come before it */
    uint8_t kind;        /* RowKind */
    uint8_t figure_count;
    bool expandable;
    bool recursive; /* it is already on the path, so it is not expanded again */

    /* For tree.c and the outline. */
    bool loaded : 1;
    bool has_sibling_below : 1; /* among the listed rows */
    bool is_in_preview : 1;     /* of its parent */
    uint8_t sorted_as, openness, preview;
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
    const FigureName *figure_names; /* of the further figures that its rows can have */
    uint8_t figure_count;           /* up to MOST_NAMED_FIGURES */
    const char *const *text_names;  /* likewise, for words that programs are given */
    uint8_t text_count;
    SortKey natural_sort;
    bool lists_processes;   /* its rows have a `process` */
    bool lists_tasks;       /* its rows may be processes or threads, whatever the grouping */
    size_t command_width;   /* of the longest one, if its rows name their commands */
    bool nested;            /* nodes can have children */
    bool placeholders_last; /* whatever the order */

    double largest[SORT_NONE]; /* percentages among the top-level nodes, by SortKey */
    size_t node_count;
    uint64_t deep_effort; /* steps spent far down a recursion, where they grow as its square */
    Arena arena;
    NodeList new_children;
};

/* `state_size` zeroed bytes are at `state`. */
Tree *tree_create(const TreeKind *kind, size_t state_size);
/* A tree with no rows, that says why. */
Tree *tree_create_absent(const char *absence);
void tree_free(Tree *tree);

Node *tree_add_child(Tree *tree, Node *parent, const Label *label, Costs costs);
/* For a new node whose label may be that of a sibling. */
void node_set_occurrence(Node *node, uint32_t occurrence);
/* What tells a node from its siblings, in every query and in every run of a comparison. */
uint64_t node_key(const Node *node);
/* Gives the node one figure for each of the tree's `figure_names`, in their order. */
void tree_add_figures(Tree *tree, Node *node, const Figure *figures);
/* Copies one text, or a NULL, for each of its `text_names`. */
void tree_add_texts(Tree *tree, Node *node, const char *const *texts);
/* A copy of the label and its name, which lasts as long as the tree. */
const Label *tree_keep_label(Tree *tree, Label label);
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

/* Unknown when the node has no figure of that name. */
NamedFigure node_named_figure(const Node *node, const char *name);
/* The named figure that the key sorts by, likewise. */
Figure node_sorted_figure(const Node *node, SortKey key);
/* Read and write the node's costs, with the figure that answers for self cost in its place. */
Costs node_costs(const Node *node);
void node_set_costs(Node *node, Costs costs);

static inline Figure node_figure(const Node *node, SortKey key) {
    return key == SORT_SELF && node->figure_count ? node_costs(node).self
                                                  : costs_figure(&node->costs, key);
}

/* Whether the row stands for something that the profile names, and so can be acted on. */
static inline bool node_is_profiled(const Node *node) {
    return !node->label->is_placeholder && node->kind != ROW_HEADING &&
           node->kind != ROW_CONTEXT_LINE && node->kind != ROW_CHAIN &&
           node->kind != ROW_SENTENCE && node->kind != ROW_INSTRUCTION;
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
        return node_figure(node, key).percent;
    double weight = change_delta(node->change, key)->weight;
    return weight < 0 ? -weight : weight;
}

#define UNSORTED ((Order){SORT_NONE, false})
