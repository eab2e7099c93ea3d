/* Callers and callees on arcs. The first level is as the file gives it. Below that, a function's
 * arcs are scaled by the share of its cost that came along this path, which is an estimate. */
#include "model/trees/walker.h"

#include <math.h>

typedef struct {
    RowId row;
    Costs costs;
} Child;

typedef ARRAY(Child) Children;

static const Buckets *edges_onward(const ArcIndex *index, Walk walk) {
    return walk == WALK_CALLEES ? &index->leaving : &index->entering;
}

static RowId far_end(const ArcIndex *index, Walk walk, uint32_t edge) {
    return (walk == WALK_CALLEES ? index->edges.to.items : index->edges.from.items)[edge];
}

bool arc_walk_leads_on(Walker *walker, RowId row) {
    const Buckets *onward = edges_onward(analysis_arc_index(walker->analysis), walker->walk);
    return onward->starts[row] < onward->starts[row + 1];
}

/* The part of the row's cost that the node stands for, or NAN. */
static double share_of(const Walker *walker, const Node *node) {
    const Analysis *analysis = walker->analysis;
    if (!node->depth || analysis->metric->shape == SHAPE_ARCS_CALLEE_SELF)
        return 1;
    Figure whole = analysis->arc_index->throughput[node->row];
    Figure all_calls = analysis->rows[node->row].costs.calls;
    if (figure_known(node->costs.total) && whole.value > 0)
        return fmin(node->costs.total.value / whole.value, 1);
    if (walker->walk == WALK_CALLEES && figure_known(node->costs.calls) && all_calls.value > 0)
        return fmin(node->costs.calls.value / all_calls.value, 1);
    return figure_known(node->costs.total) || !analysis->metric->arc_total.count ? 1 : NAN;
}

static Figure scaled(Figure figure, double share) {
    if (share > 1 - 1e-9)
        return figure;
    return isnan(share) ? (Figure){0} : figure_doubt(figure_scale(figure, share), ESTIMATED);
}

/* An upper bound: a call costs no more than the total of its caller or of its callee. */
static Figure most_through_call(const Node *caller, Figure callee_total) {
    if (!figure_known(callee_total))
        return callee_total;
    bool caller_limits =
        figure_known(caller->costs.total) && caller->costs.total.value < callee_total.value;
    return figure_doubt(caller_limits ? caller->costs.total : callee_total, AT_MOST);
}

static Costs along_path(const Walker *walker, const Node *parent, Child child, double share) {
    const Analysis *analysis = walker->analysis;
    Costs costs = {scaled(child.costs.self, share), scaled(child.costs.total, share),
                   child.costs.calls};
    costs.total = figure_within(costs.total, parent->costs.total);
    costs.self = figure_within(costs.self, costs.total);
    if (walker->walk == WALK_CALLEES && !isnan(share)) {
        costs.calls = scaled(costs.calls, share);
        costs.calls.value = ceil(costs.calls.value);
    }
    Figure whole = analysis->arc_index->throughput[child.row];
    if (walker->start == FROM_THE_TOP && !figure_known(costs.self) && figure_known(costs.total) &&
        whole.value > 0)
        costs.self = scaled(analysis->rows[child.row].costs.self, costs.total.value / whole.value);
    if (walker->bounds_totals)
        costs.total = most_through_call(parent, analysis->rows[child.row].costs.total);
    /* The arc into a cycle has the cost of all its members, and not just of this one. */
    if (walker->walk == WALK_SELF && figure_known(parent->costs.total) &&
        costs.total.value > parent->costs.total.value * (1 + 1e-9))
        costs.total = figure_doubt(parent->costs.total, ESTIMATED);
    if (walker->walk == WALK_SELF && figure_known(costs.total))
        costs.self = costs.total;
    return costs;
}

static bool is_on_path(const Walker *walker, const Node *node, RowId row) {
    const uint32_t *component = walker->analysis->arc_index->component;
    for (; node->depth && component[node->row] == component[row]; node = node->parent)
        if (node->row == row)
            return true;
    for (size_t i = 0; !node->depth && i < walker->row_count; i++)
        if (walker->rows[i] == row)
            return true;
    return false;
}

static void gather(const Walker *walker, RowId row, Children *children) {
    const ArcIndex *index = walker->analysis->arc_index;
    const Buckets *onward = edges_onward(index, walker->walk);
    for (uint32_t i = onward->starts[row]; i < onward->starts[row + 1]; i++) {
        RowId other = far_end(index, walker->walk, onward->items[i]);
        if (walker->slot_of_row[other] == NO_ID) {
            walker->slot_of_row[other] = (uint32_t)children->count;
            ARRAY_PUSH(*children, (Child){.row = other});
        }
        costs_add(&children->items[walker->slot_of_row[other]].costs,
                  &index->costs.items[onward->items[i]]);
    }
}

/* Such reports list a call only if the callee had self cost there. A function that only passes
 * calls on then has no arcs, and would be a large root with nothing below it. */
static bool is_adrift(Walker *walker, RowId row) {
    const Costs *costs = &walker->analysis->rows[row].costs;
    return walker->bounds_totals && figure_known(costs->self) && costs->self.value == 0 &&
           costs->total.value > 0 && !arc_walk_leads_on(walker, row);
}

/* One row from each cycle or function that nothing else calls. */
static void load_outermost(Tree *tree, Node *root) {
    Walker *walker = tree->state;
    const Analysis *analysis = walker->analysis;
    const ArcIndex *index = analysis->arc_index;
    size_t row_count = analysis->grouping->labels.count;
    RowId *leader = ids_new(row_count);
    for (RowId row = 0; row < row_count; row++) {
        RowId *best = &leader[index->component[row]];
        bool exists = analysis->rows[row].present || arc_walk_leads_on(walker, row);
        if (exists &&
            (*best == NO_ID || index->throughput[row].value > index->throughput[*best].value))
            *best = row;
    }
    for (size_t edge = 0; edge < index->costs.count; edge++) {
        uint32_t called = index->component[index->edges.to.items[edge]];
        if (called != index->component[index->edges.from.items[edge]])
            leader[called] = NO_ID;
    }
    for (size_t component = 0; component < row_count; component++) {
        RowId row = leader[component];
        if (row == NO_ID || is_adrift(walker, row))
            continue;
        Costs costs = analysis->rows[row].costs;
        costs.total = index->throughput[row];
        walker_add_child(tree, root, row, costs)->expandable = arc_walk_leads_on(walker, row);
    }
    free(leader);
}

void arc_walk_load(Tree *tree, Node *node) {
    Walker *walker = tree->state;
    analysis_arc_index(walker->analysis);
    if (!node->depth && walker->start == FROM_THE_TOP) {
        load_outermost(tree, node);
        return;
    }
    Children children = {0};
    ARRAY_RESERVE(children, 1);
    size_t count = 0;
    const RowId *rows = walker_start_rows(walker, node, &count);
    for (size_t i = 0; i < count; i++)
        gather(walker, rows[i], &children);
    double share = share_of(walker, node);
    ARRAY_EACH (child, children) {
        walker->slot_of_row[child->row] = NO_ID;
        Node *added =
            walker_add_child(tree, node, child->row, along_path(walker, node, *child, share));
        added->recursive = is_on_path(walker, node, child->row);
        added->expandable = !added->recursive && arc_walk_leads_on(walker, child->row);
    }
    ARRAY_FREE(children);
}

/* By row: the next row on a shortest way to a match, itself if it is one, or NO_ID. No way passes
 * through a row that is `blocked`, which may be NULL. */
static uint32_t *find_ways(const Walker *walker, const bool *blocked) {
    const Analysis *analysis = walker->analysis;
    const ArcIndex *index = analysis->arc_index;
    size_t row_count = analysis->grouping->labels.count;
    uint32_t *ways = ids_new(row_count);
    RowId *queue = NEW(RowId, row_count);
    size_t queued = 0;
    for (RowId row = 0; row < row_count; row++)
        if (analysis->row_matches[row])
            ways[row] = queue[queued++] = row;
    Walk backward = walker->walk == WALK_CALLEES ? WALK_CALLERS : WALK_CALLEES;
    const Buckets *edges = edges_onward(index, backward);
    for (size_t next = 0; next < queued; next++) {
        RowId row = queue[next];
        for (uint32_t i = edges->starts[row]; i < edges->starts[row + 1]; i++) {
            RowId other = far_end(index, backward, edges->items[i]);
            if (ways[other] == NO_ID && !(blocked && blocked[other])) {
                ways[other] = row;
                queue[queued++] = other;
            }
        }
    }
    free(queue);
    return ways;
}

uint32_t *arc_walk_reach(Walker *walker) {
    return find_ways(walker, NULL);
}

static bool shortest_way_is_open(const Walker *walker, const Node *node) {
    const uint32_t *component = walker->analysis->arc_index->component;
    for (RowId row = walker->reach[node->row];
         walker->reach[row] != row && component[row] == component[node->row];
         row = walker->reach[row])
        if (is_on_path(walker, node->parent, row))
            return false;
    return true;
}

static void find_detours(Walker *walker, const Node *parent) {
    bool *blocked = NEW(bool, walker->analysis->grouping->labels.count);
    for (const Node *node = parent; node->depth; node = node->parent)
        blocked[node->row] = true;
    for (size_t i = 0; i < walker->row_count; i++)
        blocked[walker->rows[i]] = true;
    free(walker->detours);
    walker->detours = find_ways(walker, blocked);
    walker->detours_from = parent;
    free(blocked);
}

/* A row that is already on the path is not followed again. In a cycle that can close every way to a
 * match, and a search would then try exponentially many dead ends. */
bool arc_walk_reaches_match(Walker *walker, const Node *node) {
    if (walker->reach[node->row] == NO_ID)
        return false;
    if (shortest_way_is_open(walker, node))
        return true;
    if (walker->detours_from != node->parent)
        find_detours(walker, node->parent);
    return walker->detours[node->row] != NO_ID;
}
