/* Tallies for profiles of rows and arcs, where inclusive cost is printed, derived or unknown. */
#include "model/costs/arc_flow.h"

#include <math.h>

/* The functions that have frames under a key. */
typedef struct {
    uint32_t whole, partial;
    FunctionId last;
    Figure largest_total; /* among the whole ones */
} Members;

static Figure with_percent(Figure figure, double printed) {
    if (!isnan(printed))
        figure.percent = printed;
    return figure;
}

static FrameId selected_frame(const Selection *selection, SampleId sample) {
    return selection_has(selection, sample) ? profile_sample_frame(selection->profile, sample)
                                            : NO_ID;
}

static Tally *tally_self(const Selection *selection, Keys keys) {
    const Profile *profile = selection->profile;
    Tally *tallies = NEW(Tally, keys.count);
    for (SampleId id = 0; id < profile->samples.count; id++) {
        FrameId frame = selected_frame(selection, id);
        if (frame == NO_ID)
            continue;
        Tally *tally = &tallies[keys.of_frame[frame]];
        const Printed *printed = metric_printed(selection->metric, id);
        tally->present = true;
        tally->printed_rows = MAX(tally->printed_rows, printed ? printed->rows : 0);
        figure_add(&tally->costs.self, selection_self(selection, id));
        figure_add(&tally->costs.calls, figure_count(column_get(&selection->calls, id)));
    }
    if (selection->metric->shape == SHAPE_ARCS_MEASURED) {
        ARRAY_EACH (arc, profile->arcs) {
            if (!selection_has_arc(selection, arc))
                continue;
            Tally *caller = &tallies[keys.of_frame[arc->caller]];
            caller->present = true;
            figure_add(&caller->costs.self, figure_of(selection->metric, 0));
        }
    }
    return tallies;
}

static Figure smaller(Figure a, Figure b) {
    return figure_known(b) && b.value < a.value ? b : a;
}

/* One task's total may be printed while another's is not, and the sum would then be too low. */
static void forget_partial_totals(const Selection *selection, Figure *totals) {
    const Profile *profile = selection->profile;
    for (SampleId id = 0; profile->tasks.count > 2 && id < profile->samples.count; id++) {
        FrameId frame = selected_frame(selection, id);
        if (frame != NO_ID && profile_function_of(profile, frame)->entry == frame &&
            !metric_printed(selection->metric, id))
            totals[profile->frames.items[frame].function] = (Figure){0};
    }
}

static void derive_totals(const Selection *selection, Figure *totals) {
    const Profile *profile = selection->profile;
    forget_partial_totals(selection, totals);
    size_t known = 0;
    while (known < profile->functions.count && figure_known(totals[known]))
        known++;
    if (known == profile->functions.count)
        return;
    uint32_t *function_of_frame = NEW(uint32_t, profile->frames.count);
    uint32_t *itself = NEW(uint32_t, profile->functions.count);
    for (FrameId frame = 0; frame < profile->frames.count; frame++) {
        FunctionId function = profile->frames.items[frame].function;
        function_of_frame[frame] = itself[function] = function;
    }
    Keys keys = {function_of_frame, (uint32_t)profile->functions.count, 0};
    Tally *tallies = tally_self(selection, keys);
    Flow *flows = arc_flows(selection, keys, itself, tallies);
    for (FunctionId id = 0; id < keys.count; id++)
        if (!figure_known(totals[id]))
            totals[id] =
                flows[id].in_cycle
                    ? figure_doubt(smaller(flows[id].total, flows[id].cycle_total), ESTIMATED)
                    : flows[id].total;
    free(flows);
    free(tallies);
    free(itself);
    free(function_of_frame);
}

/* By function: its self cost over all its frames, as stored and as a figure. */
typedef struct {
    int64_t stored;
    Figure figure;
} OwnCost;

static OwnCost *find_own_costs(const Selection *selection) {
    const Profile *profile = selection->profile;
    OwnCost *costs = NEW(OwnCost, profile->functions.count);
    for (SampleId id = 0; id < selection->metric->self.count; id++) {
        FrameId frame = selected_frame(selection, id);
        if (frame == NO_ID || selection->metric->self.items[id] == ABSENT)
            continue;
        OwnCost *cost = &costs[profile->frames.items[frame].function];
        cost->stored += selection->metric->self.items[id];
        figure_add(&cost->figure, selection_self(selection, id));
    }
    return costs;
}

Figure *listed_function_totals(const Selection *selection) {
    const Profile *profile = selection->profile;
    const Metric *metric = selection->metric;
    Figure *totals = NEW(Figure, profile->functions.count);
    bool *has_callees = NEW(bool, profile->functions.count);
    OwnCost *own_costs = metric->totals_estimated ? find_own_costs(selection) : NULL;
    ARRAY_EACH (arc, profile->arcs)
        has_callees[profile->frames.items[arc->caller].function] |=
            selection_has_arc(selection, arc);
    for (SampleId id = 0; id < profile->samples.count; id++) {
        const Printed *printed = metric_printed(metric, id);
        FrameId frame = selected_frame(selection, id);
        if (!printed || printed->total == ABSENT || frame == NO_ID)
            continue;
        FunctionId function = profile->frames.items[frame].function;
        Figure total = with_percent(figure_of(metric, printed->total), printed->total_percent);
        OwnCost own = {column_get(&metric->self, id), selection_self(selection, id)};
        if (own_costs && printed->total != own.stored)
            own = own_costs[function];
        bool includes_callees = has_callees[function] || printed->total != own.stored;
        /* Reports often print the inclusive percentage with fewer digits. */
        if (printed->total == own.stored && printed->total && metric->totals_estimated)
            total.percent = own.figure.percent;
        /* Merged rows may be functions of the same name that call each other. */
        if (includes_callees && (metric->totals_estimated || printed->rows > 1))
            total = figure_doubt(total, ESTIMATED);
        figure_add(&totals[function], total);
    }
    free(has_callees);
    free(own_costs);
    if (metric->shape == SHAPE_ARCS_MEASURED)
        derive_totals(selection, totals);
    return totals;
}

static bool *find_used_frames(const Selection *selection) {
    const Profile *profile = selection->profile;
    bool *used = NEW(bool, profile->frames.count);
    for (SampleId id = 0; id < profile->samples.count; id++)
        if (selected_frame(selection, id) != NO_ID)
            used[selected_frame(selection, id)] = true;
    ARRAY_EACH (arc, profile->arcs)
        used[arc->caller] |= selection_has_arc(selection, arc);
    return used;
}

static Members *find_members(const Selection *selection, const Figure *function_totals, Keys keys,
                             uint32_t *key_of_function) {
    const Profile *profile = selection->profile;
    bool *used = find_used_frames(selection);
    for (FrameId frame = 0; frame < profile->frames.count; frame++) {
        uint32_t *key = &key_of_function[profile->frames.items[frame].function];
        if (used[frame])
            *key = *key == NO_ID || *key == keys.of_frame[frame] ? keys.of_frame[frame] : SPLIT;
    }
    Members *members = NEW(Members, keys.count);
    for (FrameId frame = 0; frame < profile->frames.count; frame++) {
        FunctionId function = profile->frames.items[frame].function;
        Members *group = &members[keys.of_frame[frame]];
        if (used[frame] && key_of_function[function] == SPLIT &&
            !(group->partial && group->last == function)) {
            group->partial++;
            group->last = function;
        }
    }
    for (FunctionId function = 0; function < profile->functions.count; function++) {
        if (key_of_function[function] >= keys.count)
            continue;
        Members *group = &members[key_of_function[function]];
        Figure total = function_totals[function];
        group->whole++;
        if (figure_known(total) && total.percent >= group->largest_total.percent)
            group->largest_total = total;
    }
    free(used);
    return members;
}

static Figure group_total(const Members *members, const Flow *flow, Figure self,
                          const Figure *function_totals) {
    if (members->whole == 1 && !members->partial)
        return members->largest_total;
    bool totals_known = figure_known(members->largest_total) ||
                        (members->partial && figure_known(function_totals[members->last]));
    if (!totals_known)
        return (Figure){0};
    if (flow && !flow->in_cycle)
        return flow->total;
    if (flow && !members->whole && members->partial == 1)
        return figure_doubt(smaller(flow->total, function_totals[members->last]), ESTIMATED);
    Figure bound = self.percent >= members->largest_total.percent && figure_known(self)
                       ? self
                       : members->largest_total;
    return (Figure){bound.value, bound.percent, figure_known(bound) ? AT_LEAST : UNKNOWN};
}

static void add_totals(const Selection *selection, const Figure *function_totals, Keys keys,
                       Tally *tallies) {
    uint32_t *key_of_function = ids_new(selection->profile->functions.count);
    Members *members = find_members(selection, function_totals, keys, key_of_function);
    Shape shape = selection->metric->shape;
    bool arcs_complete = shape == SHAPE_ARCS_MEASURED || shape == SHAPE_ARCS_APPORTIONED;
    Flow *flows = NULL;
    for (uint32_t key = 0; key < keys.count; key++) {
        if (arcs_complete && !flows && (members[key].whole > 1 || members[key].partial))
            flows = arc_flows(selection, keys, key_of_function, tallies);
        Costs *costs = &tallies[key].costs;
        costs->total =
            group_total(&members[key], flows ? &flows[key] : NULL, costs->self, function_totals);
    }
    free(flows);
    free(members);
    free(key_of_function);
}

Tally *tally_listed(const Selection *selection, const Figure *function_totals, Keys keys) {
    size_t frame_count = selection->profile->frames.count;
    uint32_t *complete = NEW(uint32_t, frame_count);
    for (FrameId frame = 0; frame < frame_count; frame++)
        complete[frame] = keys.of_frame[frame] != NO_ID ? keys.of_frame[frame] : keys.remainder;
    keys.of_frame = complete;
    Tally *tallies = tally_self(selection, keys);
    add_totals(selection, function_totals, keys, tallies);
    free(complete);
    return tallies;
}
