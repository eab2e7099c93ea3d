#include "model/costs/arc_index.h"

Costs arc_costs(const Selection *selection, ArcId id) {
    const Metric *metric = selection->metric;
    Certainty certainty = metric->totals_estimated ? ESTIMATED : EXACT;
    if (id < metric->arc_at_least.count && metric->arc_at_least.items[id])
        certainty = AT_LEAST;
    return (Costs){
        figure_doubt(figure_of(metric, column_get(&metric->arc_self, id)), certainty),
        figure_doubt(figure_of(metric, column_get(&metric->arc_total, id)), certainty),
        figure_count(column_get(&selection->profile->arc_calls, id)),
    };
}

static void collect_edges(ArcIndex *index, const Selection *selection, const Grouping *grouping,
                          bool fold) {
    const Profile *profile = selection->profile;
    IdMap edge_of_ends = {0};
    for (ArcId id = 0; id < profile->arcs.count; id++) {
        Arc arc = profile->arcs.items[id];
        RowId from = grouping->row_of_frame[arc.caller];
        RowId to = grouping->row_of_frame[profile->functions.items[arc.callee].entry];
        Costs costs = arc_costs(selection, id);
        bool in_metric = selection_has_arc(selection, &arc) &&
                         (figure_known(costs_weight(&costs)) || figure_known(costs.calls));
        if (!in_metric || from == NO_ID || to == NO_ID || (fold && from == to))
            continue;
        uint32_t edge = id_map_number(&edge_of_ends, id_pair(from, to));
        if (edge == index->costs.count) {
            edges_add(&index->edges, from, to);
            ARRAY_PUSH(index->costs, (Costs){0});
        }
        costs_add(&index->costs.items[edge], &costs);
    }
    id_map_free(&edge_of_ends);
}

/* In a cycle, measured calls nest inside each other, so their sum can pass any real cost. */
static void limit_recursive_edges(ArcIndex *index, const Tally *rows, Figure whole) {
    for (size_t edge = 0; edge < index->costs.count; edge++) {
        RowId from = index->edges.from.items[edge];
        Figure *total = &index->costs.items[edge].total;
        Figure limit =
            rows[from].costs.total.certainty == AT_LEAST ? whole : rows[from].costs.total;
        RowId to = index->edges.to.items[edge];
        Figure callee = rows[to].costs.total;
        if (callee.certainty == EXACT && callee.value < limit.value)
            limit = callee;
        if (index->component[from] == index->component[to] && figure_known(limit) &&
            total->value > limit.value)
            *total = figure_doubt(limit, ESTIMATED);
    }
}

static void take_percent_from(Figure *part, Figure whole) {
    if (figure_known(whole) && whole.value > 0)
        part->percent = whole.percent * part->value / whole.value;
}

/* A row's printed percentage is finer than its seconds, so a call's percentage worked out from
 * seconds alone could seem larger than the rows at its ends. */
static void align_with_rows(ArcIndex *index, const Tally *rows) {
    for (size_t edge = 0; edge < index->costs.count; edge++) {
        const Costs *callee = &rows[index->edges.to.items[edge]].costs;
        Costs *call = &index->costs.items[edge];
        take_percent_from(&call->self, callee->self);
        take_percent_from(&call->total, callee->total);
        call->total = figure_within(call->total, rows[index->edges.from.items[edge]].costs.total);
        call->self = figure_within(call->self, call->total);
    }
}

static void find_throughput(ArcIndex *index, const Tally *rows, size_t row_count) {
    Figure *entering = NEW(Figure, row_count);
    index->throughput = NEW(Figure, row_count);
    for (size_t edge = 0; edge < index->costs.count; edge++) {
        RowId from = index->edges.from.items[edge];
        RowId to = index->edges.to.items[edge];
        if (index->component[from] == index->component[to])
            continue;
        figure_add(&index->throughput[from], index->costs.items[edge].total);
        figure_add(&entering[to], index->costs.items[edge].total);
    }
    for (RowId row = 0; row < row_count; row++) {
        Figure *through = &index->throughput[row];
        if (figure_known(*through) || figure_known(entering[row]))
            figure_add(through, rows[row].costs.self);
        *through =
            figure_doubt(entering[row].value > through->value ? entering[row] : *through, AT_LEAST);
        Figure total = rows[row].costs.total;
        if (figure_known(total) && (total.certainty != AT_LEAST || total.value > through->value))
            *through = total;
    }
    free(entering);
}

ArcIndex *arc_index_create(const Selection *selection, const Grouping *grouping, const Tally *rows,
                           bool fold) {
    ArcIndex *index = NEW(ArcIndex, 1);
    size_t row_count = grouping->labels.count;
    collect_edges(index, selection, grouping, fold);
    index->leaving = buckets_create(index->edges.from.items, index->costs.count, row_count);
    index->entering = buckets_create(index->edges.to.items, index->costs.count, row_count);
    index->component = graph_components(&index->edges, row_count);
    const Metric *metric = selection->metric;
    if (metric->shape == SHAPE_ARCS_APPORTIONED)
        align_with_rows(index, rows);
    else
        limit_recursive_edges(index, rows, figure_of(metric, metric_total(metric)));
    find_throughput(index, rows, row_count);
    return index;
}

void arc_index_free(ArcIndex *index) {
    if (!index)
        return;
    edges_free(&index->edges);
    ARRAY_FREE(index->costs);
    buckets_free(&index->leaving);
    buckets_free(&index->entering);
    free(index->component);
    free(index->throughput);
    free(index);
}
