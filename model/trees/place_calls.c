#include "model/trees/place_calls.h"

struct PlaceCall {
    FunctionId callee;
    uint32_t next; /* from the same place */
    uint32_t counted_until;
    Costs costs;
};

static struct PlaceCall *call_from(PlaceCalls *calls, uint32_t place, FunctionId callee) {
    uint32_t id = id_map_number(&calls->call_of_ends, id_pair(place, callee));
    if (id == calls->calls.count) {
        ARRAY_PUSH(
            calls->calls,
            (struct PlaceCall){callee, .next = id_map_get(&calls->first_call_of_place, place)});
        id_map_set(&calls->first_call_of_place, place, id);
    }
    return &calls->calls.items[id];
}

static void add_subtree(struct PlaceCall *call, const Analysis *analysis, uint32_t node) {
    if (node < call->counted_until)
        return;
    figure_add(&call->costs.total, figure_of(analysis->metric, analysis->calls.total[node]));
    call->counted_until = analysis->calls.end[node];
}

/* What inlined code calls is a part of its cost. */
static void follow_stacks(PlaceCalls *calls, const Analysis *analysis, const FramePlace *places) {
    const CallTree *tree = &analysis->calls;
    for (uint32_t node = 1; node < tree->count; node++) {
        FramePlace own = places[tree->frame[node]];
        if (own.inlined != NO_ID)
            add_subtree(call_from(calls, own.place, own.inlined), analysis, node);
        if (!tree->parent[node])
            continue;
        FramePlace above = places[tree->frame[tree->parent[node]]];
        FunctionId callee = analysis->profile->frames.items[tree->frame[node]].function;
        if (above.place != NO_ID && above.inlined == NO_ID)
            add_subtree(call_from(calls, above.place, callee), analysis, node);
    }
}

static void follow_rows_and_arcs(PlaceCalls *calls, const Analysis *analysis, FunctionId function,
                                 const FramePlace *places) {
    const Profile *profile = analysis->profile;
    const Selection *selection = &analysis->selection;
    for (SampleId id = 0; profile->scopes.count && id < profile->samples.count; id++) {
        FrameId frame = profile_sample_frame(profile, id);
        if (frame != NO_ID && places[frame].inlined != NO_ID && selection_has(selection, id))
            figure_add(&call_from(calls, places[frame].place, places[frame].inlined)->costs.self,
                       selection_self(selection, id));
    }
    for (ArcId id = 0; id < profile->arcs.count; id++) {
        const Arc *arc = &profile->arcs.items[id];
        if (!selection_has_arc(selection, arc) || places[arc->caller].place == NO_ID)
            continue;
        struct PlaceCall *call = call_from(calls, places[arc->caller].place, arc->callee);
        Figure limit = analysis->function_totals[function];
        figure_add(&call->costs.total, arc_costs(selection, id).total);
        /* Recursive calls nest inside each other. */
        if (figure_known(limit) && call->costs.total.value > limit.value)
            call->costs.total = figure_doubt(limit, ESTIMATED);
    }
}

Tally *place_calls_find(PlaceCalls *calls, const Analysis *analysis, FunctionId function,
                        const FramePlace *places, uint32_t count) {
    if (analysis_has_stacks(analysis))
        follow_stacks(calls, analysis, places);
    else
        follow_rows_and_arcs(calls, analysis, function, places);
    uint32_t *keys = NEW(uint32_t, analysis->profile->frames.count);
    for (FrameId frame = 0; frame < analysis->profile->frames.count; frame++)
        keys[frame] = MIN(places[frame].place, count);
    Tally *tallies = analysis_tally_all(analysis, (Keys){keys, count + 1, count});
    free(keys);
    return tallies;
}

void place_calls_free(PlaceCalls *calls) {
    ARRAY_FREE(calls->calls);
    id_map_free(&calls->call_of_ends);
    id_map_free(&calls->first_call_of_place);
}

bool place_calls_any(const PlaceCalls *calls, uint32_t place) {
    return id_map_get(&calls->first_call_of_place, place) != NO_ID;
}

Figure place_calls_total(const PlaceCalls *calls, uint32_t place) {
    Figure sum = {0};
    for (uint32_t id = id_map_get(&calls->first_call_of_place, place); id != NO_ID;
         id = calls->calls.items[id].next)
        figure_add(&sum, calls->calls.items[id].costs.total);
    return sum;
}

void place_calls_list(const PlaceCalls *calls, const Analysis *analysis, Tree *tree, Node *node) {
    const Grouping *functions = analysis_grouping(analysis, GROUP_FUNCTION);
    for (uint32_t id = id_map_get(&calls->first_call_of_place, node->row); id != NO_ID;
         id = calls->calls.items[id].next)
        tree_add_child(tree, node, &functions->labels.items[calls->calls.items[id].callee],
                       calls->calls.items[id].costs);
}
