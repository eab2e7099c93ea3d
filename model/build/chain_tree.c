#include "model/build/build_trees.h"

/* One place where a unit reaches the row. Chains that share a start are one node until they part.
 */
typedef struct Chain {
    ARRAY(RowId) rows; /* from the row itself up to the outermost */
    Costs costs;
    struct Chain *next; /* under the same node */
} Chain;

typedef struct {
    Analysis *analysis;
    RowId row;
    ARRAY(Chain *) chains;
} ChainTree;

static Chain *add_chain(Tree *tree, Node *unit, uint32_t occurrence) {
    ChainTree *state = tree->state;
    const CallTree *calls = &state->analysis->calls;
    Chain *chain = ARENA_NEW(&tree->arena, Chain, 1);
    for (uint32_t node = occurrence; node; node = calls->parent[node])
        if (state->analysis->grouping->row_of_frame[calls->frame[node]] != NO_ID)
            ARRAY_PUSH(chain->rows, state->analysis->grouping->row_of_frame[calls->frame[node]]);
    chain->next = unit->state;
    unit->state = chain;
    ARRAY_PUSH(state->chains, chain);
    return chain;
}

static void find_chains(Tree *tree, Node *unit) {
    ChainTree *state = tree->state;
    const Analysis *analysis = state->analysis;
    const Profile *profile = analysis->profile;
    const Grouping *units = analysis_grouping(analysis, GROUP_UNIT);
    uint32_t *outermost =
        outermost_with_key(&analysis->calls, analysis->grouping->row_of_frame, state->row);
    size_t first = state->chains.count;
    IdMap numbers = {0};
    for (SampleId id = 0; id < profile->samples.count; id++) {
        Sample sample = profile->samples.items[id];
        uint32_t occurrence = outermost[analysis->calls.node_of_stack[sample.stack]];
        if (!occurrence || units->row_of_task[sample.task] != unit->row ||
            !selection_has(&analysis->selection, id))
            continue;
        size_t at = first + id_map_number(&numbers, occurrence);
        Chain *chain =
            at < state->chains.count ? state->chains.items[at] : add_chain(tree, unit, occurrence);
        figure_add(&chain->costs.total, selection_self(&analysis->selection, id));
    }
    id_map_free(&numbers);
    free(outermost);
}

static void follow_chains(Tree *tree, Node *node) {
    const Grouping *grouping = ((const ChainTree *)tree->state)->analysis->grouping;
    IdMap child_of_row = {0};
    for (Chain *chain = node->state, *next = NULL; chain; chain = next) {
        next = chain->next;
        RowId row = chain->rows.items[chain->rows.count - node->depth];
        size_t at = id_map_number(&child_of_row, row);
        if (at == tree->new_children.count)
            tree_add_child(tree, node, &grouping->labels.items[row], (Costs){0});
        Node *child = tree->new_children.items[at];
        costs_add(&child->costs, &chain->costs);
        child->expandable = node->depth < chain->rows.count;
        chain->next = child->state;
        child->state = chain;
    }
    id_map_free(&child_of_row);
}

static void load_children(Tree *tree, Node *node) {
    const ChainTree *state = tree->state;
    if (!node->depth) {
        add_units_under(tree, node, state->analysis, state->analysis->grouping->row_of_frame,
                        state->row);
        ARRAY_EACH (unit, tree->new_children)
            (*unit)->expandable = true;
        return;
    }
    if (node->depth == 1)
        find_chains(tree, node);
    follow_chains(tree, node);
}

static Match match(Tree *tree, Node *node) {
    return analysis_label_matches(((const ChainTree *)tree->state)->analysis, node->label)
               ? MATCH_HERE
               : MATCH_NONE;
}

static void release(Tree *tree) {
    ChainTree *state = tree->state;
    ARRAY_EACH (chain, state->chains)
        ARRAY_FREE((*chain)->rows);
    ARRAY_FREE(state->chains);
}

Tree *chain_tree_create(Analysis *analysis, RowId row) {
    static const TreeKind KIND = {load_children, match, release};
    Tree *tree = tree_create(&KIND, sizeof(ChainTree));
    *(ChainTree *)tree->state = (ChainTree){.analysis = analysis, .row = row};
    tree->root.expandable = row != NO_ID && analysis_has_stacks(analysis);
    tree->provides.total = tree->nested = true;
    return tree;
}
