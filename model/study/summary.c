#include "model/study/state.h"

#include "model/compare/comparison.h"

static bool has_locations(const Profile *profile) {
    ARRAY_EACH (frame, profile->frames)
        if (frame->file)
            return true;
    return false;
}

static void summarise_tasks(const Profile *profile, Summary *summary) {
    ARRAY_EACH (task, profile->tasks) {
        summary->has_processes |= task->pid != ABSENT;
        summary->has_tasks |= task->tid != ABSENT || task->variant;
    }
}

static void summarise_totals(const Study *study, Summary *summary) {
    const Analysis *first = study->current->analyses[0];
    summary->base_runs = study->plain.runs.base_count;
    summary->runs_after = level_run_count(study->current) - summary->base_runs;
    summary->base_wall = build_mean_wall(study->current->analyses, summary->base_runs);
    summary->wall =
        build_mean_wall(study->current->analyses + summary->base_runs, summary->runs_after);
    summary->base_metric = profile_string(first->profile, first->metric->name);
    summary->base_unit = profile_string(first->profile, first->metric->unit);
    summary->amounts_comparable = strcmp(summary->unit, UNIT_PERCENT) != 0 &&
                                  !study_units_differ(study, first->query.metric, &(Error){0});
    for (size_t run = 0; run < level_run_count(study->current); run++) {
        const Metric *metric = study->current->analyses[run]->metric;
        double total = figure_of(metric, metric_total(metric)).value;
        if (run < summary->base_runs)
            summary->base_total += total / (double)summary->base_runs;
        else
            summary->total += total / (double)summary->runs_after;
        summary->amounts_estimated |= metric->amounts_estimated;
    }
}

static size_t count_listed(const Analysis *analysis) {
    size_t count = 0;
    for (RowId row = 0; row < analysis->grouping->labels.count; row++)
        count += analysis->rows[row].present && (!analysis->filter || analysis->row_matches[row]);
    return count;
}

static void compare_selections(const Study *study, Summary *summary) {
    Reading *readings = NEW(Reading, level_run_count(study->current));
    summary->selects_rows = false;
    for (size_t run = 0; run < level_run_count(study->current); run++) {
        const Analysis *analysis = study->current->analyses[run];
        Reading *reading = &readings[run];
        *reading =
            (Reading){analysis->metric, {.self = analysis->kept}, count_listed(analysis) > 0};
        if (study->filter)
            reading->costs = analysis_matched_costs(analysis);
        if (!reading->has_row && run_may_omit_rows(analysis))
            reading->costs = (Costs){0};
        else if (!reading->has_row)
            reading->costs.self.certainty = EXACT;
        summary->selects_rows |= reading->has_row;
    }
    change_measure(readings, summary->base_runs, level_run_count(study->current),
                   &summary->selected_change);
    free(readings);
}

void study_summarise(Study *study) {
    const Analysis *analysis = study_current(study);
    const Metric *metric = analysis->metric;
    Summary summary = {
        .profile = analysis->profile,
        .metric = profile_string(analysis->profile, metric->name),
        .unit = profile_string(analysis->profile, metric->unit),
        .kept = analysis->kept,
        .sampled = analysis_has_stacks(analysis)
                       ? figure_of(metric, analysis->calls.total[0]).percent
                       : 100,
        .has_locations = study->can_locate || has_locations(analysis->profile),
        .has_calls = metric->shape != SHAPE_FLAT,
        .has_call_totals = metric->shape != SHAPE_FLAT && metric->shape != SHAPE_ARCS_CALLEE_SELF,
        .can_locate = study->can_locate && study->current == &study->plain,
        .can_inline = study->can_inline,
        .has_addresses = study->has_addresses,
        .window = analysis->selection.window,
        .samples = figure_doubt(figure_count(metric->sample_count ? metric->sample_count : ABSENT),
                                metric->count_is_rounded ? AT_LEAST : EXACT),
        .has_times = profile_is_timed(analysis->profile, metric),
        .period = profile_period(analysis->profile, metric),
        .steps_only_choose_rows = !analysis_has_stacks(analysis),
        .build = metric->build,
        .overview = build_overview(analysis),
    };
    for (RowId row = 0; row < analysis->grouping->labels.count; row++)
        summary.rows += analysis->rows[row].present && row != analysis->grouping->remainder &&
                        !(analysis->grouping->labels.items[row].flags & FUNCTION_UNLISTED);
    summarise_tasks(analysis->profile, &summary);
    summarise_totals(study, &summary);
    summary.selects_samples = !analysis->selection.unlists_frames &&
                              (analysis->selection.drops_tasks || query_time(&analysis->query) ||
                               (analysis->query.step_count && summary.sampled < 100));
    study->summary = summary;
    study_note_query(study);
}

void study_summarise_matches(Study *study) {
    const Analysis *analysis = study_current(study);
    Summary *summary = &study->summary;
    summary->filtered = study->filter != NULL;
    bool lists_all = !study->filter && !analysis->selection.unlists_frames;
    summary->matched = lists_all ? (Costs){.self = analysis->kept, .total = analysis->kept}
                                 : analysis_matched_costs(analysis);
    summary->matched_rows = study->filter ? count_listed(analysis) : 0;
    if (summary->base_runs)
        compare_selections(study, summary);
}
