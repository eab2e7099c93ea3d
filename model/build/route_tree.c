/* What happens to the headers behind one #include line when the line is removed. */
#include "model/build/include_trees.h"

#include "model/base/graph.h"
#include "model/costs/unit_graph.h"

typedef struct {
    Analysis *analysis;
    RowId row;
    bool lists_losses;
} RouteTree;

typedef struct {
    int64_t cost;
    uint32_t units;
    const CompiledUnit *last_unit;
} Share;

/* One unit with the line cut. */
typedef struct {
    const Grouping *lines;
    UnitGraph loaded;
    Buckets by_includer;
    const UnitEdge *cut;
    bool *is_behind;  /* the line leads to it */
    bool *is_reached; /* it is reached without the line */
    RowId *route; /* the last line of the project's that leads there, before any behind the cut */
} Cut;

/* Breadth first, so that each file gets its shortest route. */
static void spread_from(Cut *cut, uint32_t start, bool *is_reached) {
    ARRAY(uint32_t) queue = {0};
    ARRAY_PUSH(queue, start);
    is_reached[start] = true;
    for (size_t next = 0; next < queue.count; next++) {
        uint32_t from = queue.items[next];
        for (uint32_t i = cut->by_includer.starts[from]; i < cut->by_includer.starts[from + 1];
             i++) {
            const UnitEdge *edge = &cut->loaded.edges.items[cut->by_includer.items[i]];
            if (edge == cut->cut || is_reached[edge->to])
                continue;
            is_reached[edge->to] = true;
            RowId row = unit_edge_row(edge, cut->lines);
            bool is_new_route = row != NO_ID && (!from || !cut->is_behind[from]);
            cut->route[edge->to] = is_new_route ? row : cut->route[from];
            ARRAY_PUSH(queue, edge->to);
        }
    }
    ARRAY_FREE(queue);
}

static void share_out(const RouteTree *state, Cut *cut, const CompiledUnit *unit, Share *shares) {
    const Grouping *headers = analysis_grouping(state->analysis, GROUP_HEADER);
    uint32_t *includers = NEW(uint32_t, cut->loaded.edges.count);
    for (size_t i = 0; i < cut->loaded.edges.count; i++)
        includers[i] = cut->loaded.edges.items[i].from;
    cut->by_includer = buckets_create(includers, cut->loaded.edges.count, unit->read_count);
    cut->is_behind = NEW(bool, unit->read_count);
    cut->is_reached = NEW(bool, unit->read_count);
    cut->route = NEW(RowId, unit->read_count);
    spread_from(cut, cut->cut->to, cut->is_behind);
    cut->route[0] = cut->lines->remainder;
    spread_from(cut, 0, cut->is_reached);
    for (uint32_t i = 1; i < unit->read_count; i++) {
        if (!cut->is_behind[i] || cut->is_reached[i] == state->lists_losses)
            continue;
        Share *share = &shares[state->lists_losses ? headers->row_in_graph[unit->reads[i].file]
                                                   : cut->route[i]];
        share->cost += read_cost(&unit->reads[i]);
        share->units += share->last_unit != unit;
        share->last_unit = unit;
    }
    buckets_free(&cut->by_includer);
    free(cut->is_behind);
    free(cut->is_reached);
    free(cut->route);
    free(includers);
}

static void load_rows(Tree *tree, Node *root) {
    static const Label FORCED = {.name = "(forced by an option, or precompiled)",
                                 .key = 1,
                                 .group = GROUP_INCLUDE,
                                 .is_placeholder = true};
    const RouteTree *state = tree->state;
    const Analysis *analysis = state->analysis;
    const Grouping *listed =
        state->lists_losses ? analysis_grouping(analysis, GROUP_HEADER) : analysis->grouping;
    Share *shares = NEW(Share, listed->labels.count);
    Cut cut = {analysis->grouping, .loaded = unit_graph_create(&analysis->profile->includes)};
    ARRAY_EACH (unit, analysis->profile->includes.units) {
        if (!unit_selected_task(&analysis->selection, unit))
            continue;
        unit_graph_load(&cut.loaded, unit);
        cut.cut = unit_graph_find(&cut.loaded, cut.lines, state->row);
        if (cut.cut)
            share_out(state, &cut, unit, shares);
    }
    for (RowId row = 0; row < listed->labels.count; row++) {
        const Label *label = row == listed->remainder ? &FORCED : &listed->labels.items[row];
        /* List forced headers only where they matter: every compile has one, stdc-predef.h. */
        if (shares[row].units && (label != &FORCED || shares[row].cost ||
                                  !state->analysis->savings[state->row].sole_units))
            tree_add_figures(
                tree,
                tree_add_child(tree, root, label,
                               (Costs){.total = figure_of(analysis->metric, shares[row].cost)}),
                (Figure[]){figure_count(shares[row].units)});
    }
    unit_graph_free(&cut.loaded);
    free(shares);
}

static Match match(Tree *tree, Node *node) {
    return analysis_label_matches(((const RouteTree *)tree->state)->analysis, node->label)
               ? MATCH_HERE
               : MATCH_NONE;
}

static Tree *create(RouteTree state) {
    static const TreeKind KIND = {load_rows, match, NULL};
    static const FigureName FIGURES[] = {{.name = FIGURE_UNITS, .unit = "units"}};
    Tree *tree = tree_create(&KIND, sizeof state);
    *(RouteTree *)tree->state = state;
    tree->root.expandable = state.row != NO_ID && state.analysis->rows[state.row].present;
    tree->provides.total = true;
    tree->figure_names = FIGURES;
    tree->figure_count = COUNT_OF(FIGURES);
    return tree;
}

Tree *route_tree_create(Analysis *analysis, RowId row) {
    return create((RouteTree){analysis, row, false});
}

Tree *loss_tree_create(Analysis *analysis, RowId row) {
    return create((RouteTree){analysis, row, true});
}
