#include "model/trees/walker.h"

const RowId *walker_start_rows(const Walker *walker, const Node *node, size_t *count) {
    *count = node->depth ? 1 : walker->row_count;
    return node->depth ? &node->row : walker->rows;
}

Node *walker_add_child(Tree *tree, Node *parent, RowId row, Costs costs) {
    const Walker *walker = tree->state;
    Node *node =
        tree_add_child(tree, parent, &walker->analysis->grouping->labels.items[row], costs);
    node->row = row;
    return node;
}

static void load_rows(Tree *tree, Node *root) {
    Walker *walker = tree->state;
    const Analysis *analysis = walker->analysis;
    for (RowId row = 0; row < analysis->grouping->labels.count; row++) {
        Tally tally = analysis->rows[row];
        if (walker->walk == WALK_SELF) {
            tally.costs.total = tally.costs.self;
            tally.present &= tally.costs.self.value != 0 || tally.costs.self.percent != 0;
        }
        if (!tally.present)
            continue;
        Node *node = walker_add_child(tree, root, row, tally.costs);
        node->printed_rows = tally.printed_rows;
        if (walker->walk != WALK_NONE)
            node->expandable = analysis_has_stacks(analysis) ? stack_walk_leads_on(walker, row)
                                                             : arc_walk_leads_on(walker, row);
    }
}

static void load_children(Tree *tree, Node *node) {
    Walker *walker = tree->state;
    if (!node->depth && walker->start == FROM_EVERY_ROW) {
        load_rows(tree, node);
        return;
    }
    if (!walker->slot_of_row)
        walker->slot_of_row = ids_new(walker->analysis->grouping->labels.count);
    if (analysis_has_stacks(walker->analysis))
        stack_walk_load(tree, node);
    else
        arc_walk_load(tree, node);
    if (!node->depth && walker->more && walker->row_count)
        walker->more(tree, node, walker->analysis, walker->analysis->grouping->row_of_frame,
                     walker->rows[0]);
}

static Match match(Tree *tree, Node *node) {
    Walker *walker = tree->state;
    const Analysis *analysis = walker->analysis;
    if (node->label->group != analysis->grouping->group)
        return analysis_label_matches(analysis, node->label) ? MATCH_HERE : MATCH_NONE;
    if (analysis->row_matches[node->row])
        return MATCH_HERE;
    /* Every row is listed at the top level here, so matches further down need not be found. */
    if (!node->expandable || (walker->start == FROM_EVERY_ROW && walker->walk == WALK_CALLEES))
        return MATCH_NONE;
    bool on_stacks = analysis_has_stacks(analysis);
    if (!walker->reach || walker->reach_revision != analysis->filter_revision) {
        free(walker->reach);
        walker->reach = on_stacks ? stack_walk_reach(walker) : arc_walk_reach(walker);
        walker->reach_revision = analysis->filter_revision;
        walker->detours_from = NULL;
    }
    bool below =
        on_stacks ? stack_walk_reaches_match(walker, node) : arc_walk_reaches_match(walker, node);
    return below ? MATCH_BELOW : MATCH_NONE;
}

static void release(Tree *tree) {
    Walker *walker = tree->state;
    free(walker->slot_of_row);
    free(walker->reach);
    free(walker->detours);
    stack_walk_release(walker);
}

static const char *why_no_calls(const Analysis *analysis) {
    if (group_is_by_task(analysis->query.group))
        return "Processes, threads and units do not call each other; group by something else.";
    if (analysis->query.group == GROUP_INCLUDE)
        return "What #include lines save overlaps, so they make no tree; group by header.";
    if (analysis->metric->shape == SHAPE_FLAT)
        return analysis->profile->advice ? analysis->profile->advice
                                         : "This profile does not say who calls whom.";
    if (selection_mixes_arcs(&analysis->selection))
        return "This report's calls are not split by thread. Show all threads to see them.";
    return NULL;
}

static const char *caveat_for(const Walker *walker) {
    switch (walker->analysis->metric->shape) {
    case SHAPE_ARCS_MEASURED:
        return "Direct calls are measured; deeper levels are estimated (~).";
    case SHAPE_ARCS_APPORTIONED:
        return "Estimated (~): time is shared among callers by call count.";
    case SHAPE_ARCS_PARTIAL:
        return "Some calls may be missing; deeper levels are estimated (~).";
    case SHAPE_ARCS_CALLEE_SELF:
        if (walker->bounds_totals)
            return "Self is under that caller, on all paths. A total with < is an upper bound.";
        return "Each level shows the callee's self cost under that caller, on all paths.";
    default:
        return NULL;
    }
}

Provides call_graph_provides(const Analysis *analysis) {
    Provides provides = {0};
    for (RowId row = 0; row < analysis->grouping->labels.count; row++) {
        const Costs *costs = &analysis->rows[row].costs;
        provides.self |= figure_known(costs->self);
        provides.total |= figure_known(costs->total);
        provides.calls |= figure_known(costs->calls);
    }
    provides.total &= !group_is_by_task(analysis->query.group);
    provides.calls &= !analysis->metric->counts_calls;
    provides.self |= !provides.total && !provides.calls;
    return provides;
}

static Provides walk_provides(const Walker *walker) {
    const Analysis *analysis = walker->analysis;
    const Metric *metric = analysis->metric;
    if (analysis_has_stacks(analysis))
        return (Provides){true, walker->walk != WALK_SELF, analysis->calls.calls != NULL};
    bool rows_shown = walker->start != FROM_GIVEN_ROWS;
    return (Provides){
        .self = rows_shown || metric->arc_self.count,
        .total = walker->walk != WALK_SELF && (rows_shown || metric->arc_total.count),
        .calls = analysis->profile->arc_calls.count > 0,
    };
}

static Tree *create(Walker walker) {
    static const TreeKind KIND = {load_children, match, release};
    const char *absence = walker.walk == WALK_NONE ? NULL : why_no_calls(walker.analysis);
    if (absence)
        return tree_create_absent(absence);
    Tree *tree = tree_create(&KIND, sizeof walker);
    RowId *rows = ARENA_NEW(&tree->arena, RowId, walker.row_count);
    for (size_t i = 0; i < walker.row_count; i++)
        rows[i] = walker.rows[i];
    walker.rows = rows;
    *(Walker *)tree->state = walker;
    tree->nested = walker.walk != WALK_NONE;
    tree->provides = tree->nested ? walk_provides(&walker) : call_graph_provides(walker.analysis);
    tree->caveat = tree->nested ? caveat_for(&walker) : NULL;
    bool of_compiler = analysis_is_of_compiler(walker.analysis);
    tree->placeholders_last = of_compiler && !group_is_of_phases(walker.analysis->query.group);
    tree->natural_sort = tree->nested || of_compiler ? SORT_TOTAL : SORT_SELF;
    return tree;
}

Tree *call_graph_rows(Analysis *analysis, Walk walk) {
    return create((Walker){.analysis = analysis, .walk = walk, .start = FROM_EVERY_ROW});
}

Tree *call_graph_around(Analysis *analysis, Walk walk, const RowId *rows, size_t count,
                        MoreChildren *more) {
    return create((Walker){.analysis = analysis,
                           .walk = walk,
                           .start = FROM_GIVEN_ROWS,
                           .rows = rows,
                           .row_count = count,
                           .more = more});
}

Tree *call_graph_top_down(Analysis *analysis, bool for_programs) {
    bool lacks_totals = analysis->metric->shape == SHAPE_ARCS_CALLEE_SELF;
    return create((Walker){.analysis = analysis,
                           .walk = WALK_CALLEES,
                           .start = FROM_THE_TOP,
                           .bounds_totals = lacks_totals && !for_programs &&
                                            call_graph_provides(analysis).total});
}
