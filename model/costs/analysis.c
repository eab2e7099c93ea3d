#include "model/costs/analysis.h"

Grouping *analysis_grouping(const Analysis *analysis, Group group) {
    return runs_grouping(analysis->runs, analysis->run, group, analysis->query.capture,
                         &(Error){0});
}

Tally *analysis_tally_all(const Analysis *analysis, Keys keys) {
    return analysis_has_stacks(analysis)
               ? tally_stacks(&analysis->selection, &analysis->calls, keys)
               : tally_listed(&analysis->selection, analysis->function_totals, keys);
}

Tally *analysis_tally(const Analysis *analysis, Keys keys) {
    size_t frame_count = analysis->profile->frames.count;
    uint32_t unlisted = keys.count++;
    uint32_t *masked = NEW(uint32_t, frame_count);
    for (FrameId frame = 0; frame < frame_count; frame++) {
        bool excluded = analysis->selection.frame_unlisted[frame] && keys.of_frame[frame] != NO_ID;
        masked[frame] = excluded ? unlisted : keys.of_frame[frame];
    }
    keys.of_frame = masked;
    if (analysis->selection.unlists_frames)
        keys.remainder = unlisted;
    Tally *tallies = analysis_tally_all(analysis, keys);
    free(masked);
    return tallies;
}

FrameId analysis_self_frame(const Analysis *analysis, SampleId id) {
    if (!selection_has(&analysis->selection, id))
        return NO_ID;
    StackId stack = analysis->profile->samples.items[id].stack;
    return analysis_has_stacks(analysis)
               ? analysis->calls.frame[analysis->calls.node_of_stack[stack]]
               : profile_sample_frame(analysis->profile, id);
}

bool analysis_lists_sample(const Analysis *analysis, SampleId id) {
    const Selection *selection = &analysis->selection;
    if (!selection->unlists_frames)
        return selection_has(selection, id);
    FrameId frame = analysis_self_frame(analysis, id);
    return frame != NO_ID && !selection->frame_unlisted[frame];
}

/* Whether the sample adds to its row's call count. A step's helper processes do not count for a
 * unit, which the step compiles once. Every process counts for its program. */
static bool counts_in(const Profile *profile, SampleId sample, Group group) {
    if (!group_is_of_units(group))
        return group == GROUP_PROGRAM;
    return !(profile_function_of(profile, profile_sample_frame(profile, sample))->flags &
             FUNCTION_FOLDED);
}

Tally *analysis_tally_tasks(const Analysis *analysis, const Grouping *tasks) {
    const Profile *profile = analysis->profile;
    Tally *tallies = NEW(Tally, tasks->labels.count);
    for (SampleId id = 0; id < profile->samples.count; id++) {
        if (!analysis_lists_sample(analysis, id))
            continue;
        Tally *tally = &tallies[tasks->row_of_task[profile->samples.items[id].task]];
        tally->present = true;
        figure_add(&tally->costs.self, selection_self(&analysis->selection, id));
        tally->costs.total = tally->costs.self;
        if (analysis->metric->build == BUILD_PROCESSES && counts_in(profile, id, tasks->group))
            figure_add(&tally->costs.calls,
                       figure_count(column_get(&analysis->selection.calls, id)));
    }
    return tallies;
}

/* The savings of different lines overlap, so they are stored as totals, with no self cost. */
static void tally_savings(Analysis *analysis) {
    analysis->savings = include_savings(&analysis->selection, analysis->grouping);
    analysis->rows = NEW(Tally, analysis->grouping->labels.count);
    for (RowId row = 0; row < analysis->grouping->labels.count; row++) {
        LineSaving saving = analysis->savings[row];
        analysis->rows[row] = (Tally){.costs.total = line_saving_figure(&saving, analysis->metric),
                                      .present = saving.units > 0};
    }
    for (SampleId id = 0; id < analysis->profile->samples.count; id++)
        if (selection_has(&analysis->selection, id))
            figure_add(&analysis->kept, selection_self(&analysis->selection, id));
}

/* Lists the project's own headers whose parsing was never timed, since they still cause
 * rebuilds. */
static void add_untimed_headers(Analysis *analysis) {
    analysis->header_uses = include_header_uses(&analysis->selection, analysis->grouping);
    for (RowId row = 0; row < analysis->grouping->labels.count; row++) {
        bool is_system = analysis->grouping->labels.items[row].flags & FUNCTION_SYSTEM;
        if (!analysis->rows[row].present && figure_known(analysis->header_uses[row].units) &&
            !is_system && !analysis->selection.unlists_frames && !analysis->selection.drops_stacks)
            analysis->rows[row] = (Tally){.present = true};
    }
}

static void tally_rows(Analysis *analysis) {
    const Grouping *grouping = analysis->grouping;
    uint32_t count = (uint32_t)grouping->labels.count;
    if (grouping->group == GROUP_INCLUDE) {
        tally_savings(analysis);
        return;
    }
    analysis->rows =
        group_is_by_task(grouping->group)
            ? analysis_tally_tasks(analysis, grouping)
            : analysis_tally(analysis, (Keys){grouping->row_of_frame, count, grouping->remainder});
    for (RowId row = 0; row < count; row++)
        tally_unattribute(&grouping->labels.items[row], &analysis->rows[row],
                          &analysis->rows[grouping->remainder]);
    for (RowId row = 0; row < count; row++)
        figure_add(&analysis->kept, analysis->rows[row].costs.self);
    if (grouping->group == GROUP_HEADER)
        add_untimed_headers(analysis);
}

static bool select_samples(Analysis *analysis, Analysis *previous, Progress *progress,
                           Error *error) {
    if (previous && previous->metric == analysis->metric &&
        query_selects_same(&previous->query, &analysis->query)) {
        analysis->selection = previous->selection;
        analysis->calls = previous->calls;
        analysis->function_totals = previous->function_totals;
        analysis->sharers = previous->sharers;
        ++*analysis->sharers;
        return progress_step(progress, 1);
    }
    analysis->sharers = NEW(size_t, 1);
    *analysis->sharers = 1;
    if (!selection_make(&analysis->selection, analysis->runs, analysis->run, analysis->metric,
                        &analysis->query, progress, error) ||
        !progress_step(progress, 1))
        return false;
    if (analysis_has_stacks(analysis))
        call_tree_build(&analysis->calls, &analysis->selection);
    else
        analysis->function_totals = listed_function_totals(&analysis->selection);
    return true;
}

static bool analyse(Analysis *analysis, Analysis *previous, Progress *progress, Error *error) {
    const Query *query = &analysis->query;
    progress_expect(progress, 3);
    if (previous) {
        /* Free the old index so that its memory is reused: rebuilding it takes less time than
         * getting fresh memory. */
        stack_index_free(previous->stack_index);
        previous->stack_index = NULL;
    }
    analysis->grouping =
        runs_grouping(analysis->runs, analysis->run, query->group, query->capture, error);
    if (!analysis->grouping || !progress_step(progress, 1) ||
        !select_samples(analysis, previous, progress, error) || !progress_step(progress, 1))
        return false;
    tally_rows(analysis);
    return true;
}

Analysis *analysis_create(Runs *runs, size_t run, MetricId metric, const Query *query,
                          Analysis *previous, Progress *progress, Error *error) {
    Analysis *analysis = NEW(Analysis, 1);
    const Profile *profile = runs->profiles.items[run];
    analysis->runs = runs;
    analysis->run = run;
    analysis->query = *query;
    analysis->profile = profile;
    analysis->metric = &profile->metrics.items[metric];
    if (analyse(analysis, previous, progress, error))
        return analysis;
    error_set(error, "interrupted");
    analysis_free(analysis);
    return NULL;
}

void analysis_free(Analysis *analysis) {
    if (!analysis)
        return;
    if (analysis->sharers && --*analysis->sharers == 0) {
        selection_free(&analysis->selection);
        call_tree_free(&analysis->calls);
        free(analysis->function_totals);
        free(analysis->sharers);
    }
    free(analysis->rows);
    free(analysis->header_uses);
    free(analysis->savings);
    free(analysis->row_matches);
    stack_index_free(analysis->stack_index);
    arc_index_free(analysis->arc_index);
    free(analysis);
}

/* Calls within a group are not recursion, so they never show. */
static bool folds(const Analysis *analysis) {
    return analysis->query.fold_recursion || analysis->query.group != GROUP_FUNCTION;
}

const StackIndex *analysis_stack_index(Analysis *analysis) {
    if (!analysis->stack_index)
        analysis->stack_index =
            stack_index_create(&analysis->calls, analysis->grouping, folds(analysis));
    return analysis->stack_index;
}

const ArcIndex *analysis_arc_index(Analysis *analysis) {
    if (analysis->arc_index)
        return analysis->arc_index;
    /* Arcs also lead to the rows that the steps took off the list. */
    const Grouping *grouping = analysis->grouping;
    Keys keys = {grouping->row_of_frame, (uint32_t)grouping->labels.count, grouping->remainder};
    Tally *every_row =
        analysis->selection.unlists_frames ? analysis_tally_all(analysis, keys) : NULL;
    analysis->arc_index = arc_index_create(&analysis->selection, grouping,
                                           every_row ? every_row : analysis->rows, folds(analysis));
    free(every_row);
    return analysis->arc_index;
}

bool *analysis_match_rows(const Analysis *analysis, Pattern *pattern) {
    const Grouping *grouping = analysis->grouping;
    bool *matches = NEW(bool, grouping->labels.count);
    for (RowId row = 0; row < grouping->labels.count; row++)
        matches[row] = label_matches(&grouping->labels.items[row], pattern);
    return matches;
}

void analysis_set_filter(Analysis *analysis, Pattern *pattern, bool *row_matches) {
    free(analysis->row_matches);
    analysis->filter = pattern;
    analysis->row_matches = row_matches;
    analysis->filter_revision++;
}

bool analysis_label_matches(const Analysis *analysis, const Label *label) {
    const Label *sought = analysis->sought;
    return sought ? label->key == sought->key && label->group == sought->group
                  : label_matches(label, analysis->filter);
}

bool *analysis_seek(Analysis *analysis, const Label *label) {
    const Grouping *grouping = analysis->grouping;
    bool *filter_matches = analysis->row_matches;
    analysis->sought = label;
    analysis->row_matches = NEW(bool, grouping->labels.count);
    for (RowId row = 0; row < grouping->labels.count; row++)
        analysis->row_matches[row] = analysis_label_matches(analysis, &grouping->labels.items[row]);
    analysis->filter_revision++;
    return filter_matches;
}

void analysis_stop_seeking(Analysis *analysis, bool *filter_matches) {
    analysis->sought = NULL;
    analysis_set_filter(analysis, analysis->filter, filter_matches);
}

static Figure matched_total(const Analysis *analysis) {
    enum { UNMATCHED, MATCHED, KEY_COUNT };
    size_t frame_count = analysis->profile->frames.count;
    uint32_t *keys = NEW(uint32_t, frame_count);
    for (FrameId frame = 0; frame < frame_count; frame++) {
        RowId row = analysis->grouping->row_of_frame[frame];
        keys[frame] =
            row != NO_ID && (!analysis->filter || analysis->row_matches[row]) ? MATCHED : UNMATCHED;
    }
    Tally *tallies = analysis_tally(analysis, (Keys){keys, KEY_COUNT, UNMATCHED});
    Figure total = tallies[MATCHED].costs.total;
    free(tallies);
    free(keys);
    return total;
}

Costs analysis_matched_costs(const Analysis *analysis) {
    Costs sum = {0};
    for (RowId row = 0; row < analysis->grouping->labels.count; row++) {
        if ((analysis->filter && !analysis->row_matches[row]) || !analysis->rows[row].present)
            continue;
        figure_add(&sum.self, analysis->rows[row].costs.self);
        figure_add(&sum.calls, analysis->rows[row].costs.calls);
    }
    bool has_frames = !group_is_by_task(analysis->query.group) && !analysis->savings;
    sum.total = has_frames ? matched_total(analysis) : sum.self;
    return sum;
}
