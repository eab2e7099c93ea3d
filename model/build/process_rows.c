#include "model/build/process_rows.h"

#include "model/build/units.h"

static const FigureName FIGURES[] = {
    {.name = FIGURE_PEAK_MEMORY, .unit = UNIT_BYTES, .sorts_as = SORT_MEMORY},
    END_FIGURES,
};

/* The row that has the sample's self cost, or NO_ID. */
static RowId row_of(const Analysis *analysis, const Grouping *grouping, SampleId id) {
    Sample sample = analysis->profile->samples.items[id];
    if (!selection_has(&analysis->selection, id) ||
        !profile_process(analysis->profile, sample.task))
        return NO_ID;
    if (group_is_by_task(grouping->group))
        return grouping->row_of_task[sample.task];
    FrameId frame = analysis->calls.frame[analysis->calls.node_of_stack[sample.stack]];
    return frame == NO_ID ? NO_ID : grouping->row_of_frame[frame];
}

Tree *process_rows_create(Analysis *analysis) {
    const Profile *profile = analysis->profile;
    Figure *peaks = NEW(Figure, analysis->grouping->labels.count);
    for (SampleId id = 0; id < profile->samples.count; id++) {
        RowId row = row_of(analysis, analysis->grouping, id);
        if (row != NO_ID)
            peaks[row] = figure_larger(
                peaks[row],
                figure_count(
                    profile->processes.items[profile->samples.items[id].task].peak_memory));
    }
    Tree *tree = call_graph_rows(analysis, WALK_NONE);
    tree->figure_names = FIGURES;
    tree->placeholders_last = group_is_of_units(analysis->query.group);
    bool has_ends = tree->placeholders_last && profile_inside_metric(profile, analysis->metric);
    Ends *ends = has_ends ? units_ends(analysis, analysis->grouping) : NULL;
    tree->figure_count = has_ends ? COUNT_OF(FIGURES) : 1;
    Nodes rows = tree_children(tree, &tree->root, UNSORTED);
    for (size_t i = 0; i < rows.count; i++) {
        RowId row = rows.items[i]->row;
        Ends own = ends ? ends[row] : (Ends){0};
        tree_add_figures(tree, rows.items[i], (Figure[]){peaks[row], own.front, own.back});
    }
    free(ends);
    free(peaks);
    return tree;
}

ProcessRef process_rows_chief(const Analysis *analysis, const Grouping *grouping, RowId row) {
    const Profile *profile = analysis->profile;
    ProcessRef chief = {0};
    int best_rank = -1;
    int64_t longest = 0;
    for (SampleId id = 0; analysis_has_stacks(analysis) && id < profile->samples.count; id++) {
        if (row_of(analysis, grouping, id) != row)
            continue;
        TaskId task = profile->samples.items[id].task;
        Period period = profile->tasks.items[task].period;
        uint32_t flags = profile_function_of(profile, profile_sample_frame(profile, id))->flags;
        int rank = (flags & FUNCTION_FOLDED ? 0 : 2) +
                   (profile->processes.items[task].flags & FUNCTION_FAILED ? 1 : 0);
        if (rank > best_rank || (rank == best_rank && period.end - period.start > longest)) {
            chief = (ProcessRef){profile, task};
            best_rank = rank;
            longest = period.end - period.start;
        }
    }
    return chief;
}
