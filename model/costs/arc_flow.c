#include "model/costs/arc_flow.h"

#include "model/base/graph.h"

/* A function whose frames have different keys (SPLIT) gets its own vertex, numbered after the keys,
 * with an edge to each of those keys. */
static uint32_t vertex_of(Keys keys, const uint32_t *key_of_function, FunctionId function) {
    uint32_t key = key_of_function[function];
    return key < keys.count ? key : keys.count + function;
}

static uint32_t *find_cycles(const Selection *selection, Keys keys,
                             const uint32_t *key_of_function) {
    const Profile *profile = selection->profile;
    Edges edges = {0};
    ARRAY_EACH (arc, profile->arcs)
        if (selection_has_arc(selection, arc))
            edges_add(&edges, keys.of_frame[arc->caller],
                      vertex_of(keys, key_of_function, arc->callee));
    for (FrameId frame = 0; frame < profile->frames.count; frame++) {
        FunctionId function = profile->frames.items[frame].function;
        if (key_of_function[function] == SPLIT)
            edges_add(&edges, keys.count + function, keys.of_frame[frame]);
    }
    uint32_t *components = graph_components(&edges, keys.count + profile->functions.count);
    edges_free(&edges);
    return components;
}

Flow *arc_flows(const Selection *selection, Keys keys, const uint32_t *key_of_function,
                const Tally *tallies) {
    const Profile *profile = selection->profile;
    uint32_t *components = find_cycles(selection, keys, key_of_function);
    Figure *cycle_totals = NEW(Figure, keys.count + profile->functions.count);
    Flow *flows = NEW(Flow, keys.count);
    for (uint32_t key = 0; key < keys.count; key++) {
        flows[key].total = tallies[key].costs.self;
        figure_add(&cycle_totals[components[key]], tallies[key].costs.self);
    }
    for (ArcId id = 0; id < profile->arcs.count; id++) {
        uint32_t from = keys.of_frame[profile->arcs.items[id].caller];
        uint32_t to = vertex_of(keys, key_of_function, profile->arcs.items[id].callee);
        if (from == to || !selection_has_arc(selection, &profile->arcs.items[id]))
            continue;
        Figure cost = figure_of(selection->metric, column_get(&selection->metric->arc_total, id));
        if (selection->metric->totals_estimated)
            cost = figure_doubt(cost, ESTIMATED);
        figure_add(&flows[from].total, cost);
        if (components[from] == components[to])
            flows[from].in_cycle = true;
        else
            figure_add(&cycle_totals[components[from]], cost);
    }
    for (uint32_t key = 0; key < keys.count; key++)
        flows[key].cycle_total = cycle_totals[components[key]];
    free(cycle_totals);
    free(components);
    return flows;
}
