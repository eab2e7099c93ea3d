#include "model/build/build_trees.h"

typedef struct {
    Analysis *analysis;
    Ends *ends;
} UnitTree;

static void add_units(Tree *tree, Node *parent, const Analysis *analysis,
                      const uint32_t *key_of_frame, uint32_t key, Reach reach) {
    const Grouping *units = analysis_grouping(analysis, GROUP_UNIT);
    Tally *tallies = units_under(analysis, key_of_frame, key, reach);
    for (RowId row = 0; row < units->labels.count; row++)
        if (tallies[row].present)
            tree_add_child(tree, parent, &units->labels.items[row], tallies[row].costs)->row = row;
    free(tallies);
}

void add_units_under(Tree *tree, Node *parent, const Analysis *analysis,
                     const uint32_t *key_of_frame, uint32_t key) {
    add_units(tree, parent, analysis, key_of_frame, key, AT_ANY_DEPTH);
}

void add_units_directly_above(Tree *tree, Node *parent, const Analysis *analysis,
                              const uint32_t *key_of_frame, uint32_t key) {
    add_units(tree, parent, analysis, key_of_frame, key, DIRECTLY);
}

static void add_ends(Tree *tree, Node *unit, Ends ends) {
    static const Label LABELS[] = {
        {.name = "front end", .key = FRONT_END_KEY, .group = GROUP_PHASE, .is_placeholder = true},
        {.name = "back end", .key = BACK_END_KEY, .group = GROUP_PHASE, .is_placeholder = true},
        {.name = "neither", .key = NEITHER_END_KEY, .group = GROUP_PHASE, .is_placeholder = true},
    };
    Figure parts[] = {ends.front, ends.back, unit->costs.total};
    figure_add(&parts[2], figure_scale(ends.front, -1));
    figure_add(&parts[2], figure_scale(ends.back, -1));
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i].percent > 1e-9)
            tree_add_child(tree, unit, &LABELS[i], (Costs){.total = parts[i]});
}

static void load_children(Tree *tree, Node *node) {
    const UnitTree *state = tree->state;
    const Analysis *analysis = state->analysis;
    if (node->depth) {
        add_ends(tree, node, state->ends[node->row]);
        return;
    }
    for (RowId row = 0; row < analysis->grouping->labels.count; row++) {
        if (!analysis->rows[row].present)
            continue;
        Node *unit = tree_add_child(tree, node, &analysis->grouping->labels.items[row],
                                    analysis->rows[row].costs);
        unit->row = row;
        unit->expandable =
            !analysis->selection.unlists_frames &&
            (figure_known(state->ends[row].front) || figure_known(state->ends[row].back));
    }
}

static Match match(Tree *tree, Node *node) {
    const Analysis *analysis = ((const UnitTree *)tree->state)->analysis;
    return node->depth == 1 && analysis->row_matches[node->row] ? MATCH_HERE : MATCH_NONE;
}

static void release(Tree *tree) {
    free(((UnitTree *)tree->state)->ends);
}

Tree *unit_tree_create(Analysis *analysis) {
    static const TreeKind KIND = {load_children, match, release};
    Tree *tree = tree_create(&KIND, sizeof(UnitTree));
    *(UnitTree *)tree->state = (UnitTree){analysis, units_ends(analysis)};
    tree->provides.total = tree->nested = true;
    return tree;
}
