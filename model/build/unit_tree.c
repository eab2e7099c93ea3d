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

static void add_end(Tree *tree, Node *unit, RowKind kind, Figure cost) {
    /* The keys only tell the three apart. */
    static const Label LABELS[] = {
        {.name = "front end", .key = 1, .group = GROUP_PHASE, .is_placeholder = true},
        {.name = "back end", .key = 2, .group = GROUP_PHASE, .is_placeholder = true},
        {.name = "neither", .key = 3, .group = GROUP_PHASE, .is_placeholder = true},
    };
    if (cost.percent > 1e-9)
        tree_add_child(tree, unit, &LABELS[kind - ROW_FRONT_END], (Costs){.total = cost})->kind =
            (uint8_t)kind;
}

static void add_ends(Tree *tree, Node *unit, Ends ends) {
    Figure neither = unit->costs.total;
    figure_add(&neither, figure_scale(ends.front, -1));
    figure_add(&neither, figure_scale(ends.back, -1));
    add_end(tree, unit, ROW_FRONT_END, ends.front);
    add_end(tree, unit, ROW_BACK_END, ends.back);
    add_end(tree, unit, ROW_NEITHER_END, neither);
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
    *(UnitTree *)tree->state = (UnitTree){analysis, units_ends(analysis, analysis->grouping)};
    tree->provides.total = tree->nested = true;
    units_add_ends(tree, analysis);
    return tree;
}
