#include "model/build/units.h"

uint32_t *outermost_with_key(const CallTree *tree, const uint32_t *key_of_frame, uint32_t key) {
    uint32_t *outermost = NEW(uint32_t, tree->count);
    for (uint32_t node = 1; node < tree->count; node++) {
        outermost[node] = outermost[tree->parent[node]];
        if (!outermost[node] && key_of_frame[tree->frame[node]] == key)
            outermost[node] = node;
    }
    return outermost;
}

static Figure printed_total(const Metric *metric, SampleId sample) {
    const Printed *printed = metric_printed(metric, sample);
    return figure_of(metric, printed ? printed->total : ABSENT);
}

static void drop_nested(const CallTree *tree, const uint32_t *key_of_frame, uint32_t *outermost) {
    bool *below_a_key = NEW(bool, tree->count);
    for (uint32_t node = 1; node < tree->count; node++) {
        uint32_t parent = tree->parent[node];
        below_a_key[node] =
            parent && (below_a_key[parent] || key_of_frame[tree->frame[parent]] != NO_ID);
        if (below_a_key[outermost[node]])
            outermost[node] = 0;
    }
    free(below_a_key);
}

Tally *units_under(const Analysis *analysis, const uint32_t *key_of_frame, uint32_t key,
                   Reach reach) {
    const Profile *profile = analysis->profile;
    const Grouping *units = analysis_grouping(analysis, GROUP_UNIT);
    const CallTree *calls = &analysis->calls;
    bool on_stacks = analysis_has_stacks(analysis);
    uint32_t *outermost = outermost_with_key(calls, key_of_frame, key);
    if (reach == DIRECTLY)
        drop_nested(calls, key_of_frame, outermost);
    Tally *tallies = NEW(Tally, units->labels.count);
    for (SampleId id = 0; id < profile->samples.count; id++) {
        Sample sample = profile->samples.items[id];
        FrameId frame = profile->stacks.items[sample.stack].frame;
        bool is_leaf = frame != NO_ID && key_of_frame[frame] == key;
        bool inside = on_stacks ? outermost[calls->node_of_stack[sample.stack]] != 0 : is_leaf;
        if (!inside || !selection_has(&analysis->selection, id))
            continue;
        Tally *tally = &tallies[units->row_of_task[sample.task]];
        Figure self = selection_self(&analysis->selection, id);
        tally->present = true;
        figure_add(&tally->costs.total, on_stacks ? self : printed_total(analysis->metric, id));
        if (!on_stacks)
            figure_add(&tally->costs.self, self);
        if (is_leaf)
            figure_add(&tally->costs.calls,
                       figure_count(column_get(&analysis->selection.calls, id)));
    }
    free(outermost);
    return tallies;
}

static uint8_t end_of(const Profile *profile, FrameId frame) {
    uint32_t flags = frame == NO_ID ? 0 : profile_function_of(profile, frame)->flags;
    return (uint8_t)((flags & FUNCTION_FRONT_END ? 1 : 0) | (flags & FUNCTION_BACK_END ? 2 : 0));
}

/* A recording's steps are not split into front end and back end, so this reads the compilers'
 * metric. A compile that overlaps the range of time counts in full. */
static Figure compiler_cost(const Analysis *analysis, const Metric *inside, SampleId id) {
    const Selection *selection = &analysis->selection;
    Period ran = profile_sample_task(analysis->profile, id)->period;
    if (selection->task_dropped[analysis->profile->samples.items[id].task] ||
        ran.end <= selection->window.start || ran.start >= selection->window.end)
        return (Figure){0};
    return figure_of(inside, column_get(&inside->self, id));
}

static Figure cost_in_end(const Analysis *analysis, const Metric *inside, SampleId id) {
    if (inside)
        return compiler_cost(analysis, inside, id);
    if (!selection_has(&analysis->selection, id))
        return (Figure){0};
    return analysis_has_stacks(analysis) ? selection_self(&analysis->selection, id)
                                         : printed_total(analysis->metric, id);
}

Ends *units_ends(const Analysis *analysis, const Grouping *units) {
    const Profile *profile = analysis->profile;
    const Metric *inside = profile_inside_metric(profile, analysis->metric);
    /* By stack: 1 inside the front end, 2 inside the back end. */
    uint8_t *ends = NEW(uint8_t, profile->stacks.count);
    for (StackId id = 1; id < profile->stacks.count; id++) {
        Stack stack = profile->stacks.items[id];
        uint8_t own = end_of(profile, stack.frame);
        ends[id] = own ? own : ends[stack.parent];
    }
    Ends *costs = NEW(Ends, units->labels.count);
    for (SampleId id = 0; id < profile->samples.count; id++) {
        Sample sample = profile->samples.items[id];
        if (!ends[sample.stack])
            continue;
        Ends *unit = &costs[units->row_of_task[sample.task]];
        figure_add(ends[sample.stack] == 1 ? &unit->front : &unit->back,
                   cost_in_end(analysis, inside, id));
    }
    free(ends);
    return costs;
}

void units_add_ends(Tree *tree, const Analysis *analysis) {
    static const FigureName FIGURES[] = {END_FIGURES};
    if (analysis->metric->per_unit != NANOSECONDS || analysis->metric->build == BUILD_STEPS)
        return;
    Ends *ends = units_ends(analysis, analysis->grouping);
    tree->figure_names = FIGURES;
    tree->figure_count = COUNT_OF(FIGURES);
    Nodes rows = tree_children(tree, &tree->root, UNSORTED);
    for (size_t i = 0; i < rows.count; i++) {
        Ends own = ends[rows.items[i]->row];
        tree_add_figures(tree, rows.items[i], (Figure[]){own.front, own.back});
    }
    free(ends);
}
