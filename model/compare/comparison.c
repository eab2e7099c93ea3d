#include "model/compare/comparison.h"

/* Each node's state is an array of the runs' own nodes, NULL where a run lacks it. */
typedef struct {
    Tree **trees;
    Analysis **analyses;
    size_t base_count, count;
    bool by_share;
} Comparison;

typedef ARRAY(Node **) Joined;

bool run_may_omit_rows(const Analysis *analysis) {
    /* What a compiler leaves out of its trace is too short to matter. */
    return analysis->metric->omits_rows && analysis->metric->build != BUILD_TRACE;
}

/* The costs of a row in a run that lacks it: zero, unless that run may have omitted the row. */
static Costs costs_of_absence(const Comparison *comparison, size_t run, const Node *example,
                              bool parent_is_cut) {
    const Analysis *analysis = comparison->analyses[run];
    const Tree *tree = comparison->trees[run];
    Shape shape = analysis->metric->shape;
    bool arcs_pruned =
        tree->caveat && (shape == SHAPE_ARCS_PARTIAL || shape == SHAPE_ARCS_CALLEE_SELF);
    bool is_remainder = example->label->flags & FUNCTION_UNLISTED;
    Costs costs = {0};
    if (parent_is_cut || arcs_pruned || (run_may_omit_rows(analysis) && !is_remainder))
        return costs;
    if (tree->provides.self && figure_known(node_figure(example, SORT_SELF)))
        costs.self.certainty = EXACT;
    if (figure_known(example->costs.total) &&
        (tree->provides.total || analysis_has_stacks(analysis)))
        costs.total.certainty = EXACT;
    if (figure_known(example->costs.calls) && analysis->profile->calls.count)
        costs.calls.certainty = EXACT;
    return costs;
}

static Node *add_joined(Tree *tree, Node *parent, Node **nodes, Reading *readings) {
    const Comparison *comparison = tree->state;
    Node *const *parents = parent->state;
    size_t newest = comparison->count - 1;
    while (!nodes[newest])
        newest--;
    bool expandable = false;
    for (size_t run = 0; run < comparison->count; run++) {
        bool parent_is_cut = parents[run] && parents[run]->recursive;
        readings[run] =
            (Reading){comparison->analyses[run]->metric,
                      nodes[run] ? node_costs(nodes[run])
                                 : costs_of_absence(comparison, run, nodes[newest], parent_is_cut),
                      nodes[run] != NULL};
        expandable |= nodes[run] && nodes[run]->expandable;
    }
    Node *node = tree_add_copy(tree, parent, nodes[newest]);
    Change *change = ARENA_NEW(&tree->arena, Change, 1);
    node_set_costs(node,
                   change_measure(readings, comparison->base_count, comparison->count, change));
    if (comparison->by_share) {
        change->self.weight = change->self.figure.percent;
        change->total.weight = change->total.figure.percent;
    }
    node->change = change;
    node->expandable = expandable;
    return node;
}

static void load_children(Tree *tree, Node *node) {
    const Comparison *comparison = tree->state;
    Node *const *parents = node->state;
    IdMap numbers = {0};
    Joined joined = {0};
    ARRAY_RESERVE(joined, 1);
    tree->deep_effort = 0;
    for (size_t run = 0; run < comparison->count; run++) {
        Nodes children = parents[run]
                             ? tree_children(comparison->trees[run], parents[run], UNSORTED)
                             : (Nodes){0};
        tree->deep_effort += comparison->trees[run]->deep_effort;
        for (size_t i = 0; i < children.count; i++) {
            size_t at = id_map_number(&numbers, node_key(children.items[i]));
            ARRAY_FILL_TO(joined, at + 1, ARENA_NEW(&tree->arena, Node *, comparison->count));
            joined.items[at][run] = children.items[i];
        }
    }
    Reading *readings = NEW(Reading, comparison->count);
    ARRAY_EACH (nodes, joined)
        add_joined(tree, node, *nodes, readings)->state = *nodes;
    free(readings);
    ARRAY_FREE(joined);
    id_map_free(&numbers);
}

static Match match(Tree *tree, Node *node) {
    const Comparison *comparison = tree->state;
    Node *const *nodes = node->state;
    Match best = MATCH_NONE;
    for (size_t run = 0; run < comparison->count; run++) {
        Match found = nodes[run] ? tree_match(comparison->trees[run], nodes[run]) : MATCH_NONE;
        best = MAX(best, found);
    }
    return best;
}

/* By joined row, the row in each run or NO_ID. Free `items`. */
typedef ARRAY(RowId *) JoinedRows;

static JoinedRows join_rows(Tree *tree) {
    const Comparison *comparison = tree->state;
    IdMap numbers = {0};
    JoinedRows joined = {0};
    ARRAY_RESERVE(joined, 1);
    for (size_t run = 0; run < comparison->count; run++) {
        const Analysis *analysis = comparison->analyses[run];
        for (RowId row = 0; row < analysis->grouping->labels.count; row++) {
            if (!analysis->rows[row].present)
                continue;
            size_t at = id_map_number(&numbers, analysis->grouping->labels.items[row].key);
            size_t size = comparison->count * sizeof(RowId);
            ARRAY_FILL_TO(joined, at + 1, memset(arena_new(&tree->arena, 1, size), 0xff, size));
            joined.items[at][run] = row;
        }
    }
    id_map_free(&numbers);
    return joined;
}

/* Joins the rows of a flat table. Keeping a node for each row of each run would double the memory,
 * so those nodes are temporary, and a joined node's state is an array of rows. */
static void load_rows(Tree *tree, Node *root) {
    const Comparison *comparison = tree->state;
    JoinedRows joined = join_rows(tree);
    Reading *readings = NEW(Reading, comparison->count);
    Node *passing = NEW(Node, comparison->count);
    Node **nodes = NEW(Node *, comparison->count);
    ARRAY_EACH (rows, joined) {
        for (size_t run = 0; run < comparison->count; run++) {
            const Analysis *analysis = comparison->analyses[run];
            RowId row = (*rows)[run];
            nodes[run] = row == NO_ID ? NULL : &passing[run];
            if (nodes[run])
                passing[run] = (Node){.label = &analysis->grouping->labels.items[row],
                                      .costs = analysis->rows[row].costs,
                                      .printed_rows = analysis->rows[row].printed_rows};
        }
        add_joined(tree, root, nodes, readings)->state = *rows;
    }
    free(nodes);
    free(passing);
    free(readings);
    ARRAY_FREE(joined);
}

static Match match_row(Tree *tree, Node *node) {
    const Comparison *comparison = tree->state;
    const RowId *rows = node->state;
    for (size_t run = 0; run < comparison->count; run++)
        if (rows[run] != NO_ID && comparison->analyses[run]->row_matches[rows[run]])
            return MATCH_HERE;
    return MATCH_NONE;
}

static void release(Tree *tree) {
    const Comparison *comparison = tree->state;
    for (size_t run = 0; run < comparison->count; run++)
        tree_free(comparison->trees[run]);
}

Tree *comparison_create(Tree *const *trees, Analysis *const *analyses, size_t base_count,
                        size_t count, bool by_share, bool is_flat) {
    static const TreeKind NESTED = {load_children, match, release};
    static const TreeKind FLAT = {load_rows, match_row, release};
    Tree *tree = tree_create(is_flat ? &FLAT : &NESTED, sizeof(Comparison));
    Comparison *comparison = tree->state;
    *comparison =
        (Comparison){ARENA_NEW(&tree->arena, Tree *, count),
                     ARENA_NEW(&tree->arena, Analysis *, count), base_count, count, by_share};
    Node **roots = tree->root.state = ARENA_NEW(&tree->arena, Node *, count);
    tree_describe_like(tree, trees[count - 1]);
    for (size_t run = 0; run < count; run++) {
        comparison->trees[run] = trees[run];
        comparison->analyses[run] = analyses[run];
        roots[run] = &trees[run]->root;
        tree->absence = trees[run]->absence ? trees[run]->absence : tree->absence;
        tree->provides.calls &= trees[run]->provides.calls;
    }
    if (trees[0]->absence && !trees[count - 1]->absence) {
        Buffer text = {0};
        buffer_printf(&text, "Before: %s", trees[0]->absence);
        tree->absence = arena_copy(&tree->arena, buffer_text(&text));
        buffer_free(&text);
    }
    tree->root.expandable = !tree->absence;
    return tree;
}
