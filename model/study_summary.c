#include "model/study_state.h"

#include "model/costs/units.h"

static void summarise_build(const Analysis *analysis, Summary *summary) {
    const Grouping *units = analysis_grouping(analysis, GROUP_UNIT);
    Tally *tallies = analysis_tally_threads(analysis, units);
    Ends *ends = units_ends(analysis);
    for (RowId row = 0; row < units->labels.count; row++) {
        summary->units += tallies[row].present;
        figure_add(&summary->front_end, ends[row].front);
        figure_add(&summary->back_end, ends[row].back);
    }
    free(ends);
    free(tallies);
    summary->timeline = timeline_measure(analysis->profile);
    timeline_free(&summary->timeline);
}

void study_summarise(Study *study) {
    const Analysis *analysis = study_current(study);
    const Metric *metric = analysis->metric;
    Summary summary = {
        .profile = analysis->profile,
        .metric = profile_string(analysis->profile, metric->name),
        .unit = profile_string(analysis->profile, metric->unit),
        .total = figure_of(metric, metric_total(metric)).value,
        .kept = analysis->kept,
        .amounts_estimated = metric->amounts_estimated,
        .steps_only_choose_rows = !analysis_has_stacks(analysis),
        .build = metric->build,
    };
    for (RowId row = 0; row < analysis->grouping->labels.count; row++)
        summary.rows += analysis->rows[row].present && row != analysis->grouping->remainder &&
                        !(analysis->grouping->labels.items[row].flags & FUNCTION_UNLISTED);
    if (metric->build != BUILD_NONE)
        summarise_build(analysis, &summary);
    study->summary = summary;
    study_summarise_matches(study);
}

void study_summarise_matches(Study *study) {
    const Analysis *analysis = study_current(study);
    Summary *summary = &study->summary;
    summary->filtered = study->filter != NULL;
    summary->matched = study->filter ? analysis_matched_costs(analysis) : (Costs){0};
    summary->matched_rows = 0;
    for (RowId row = 0; study->filter && row < analysis->grouping->labels.count; row++)
        summary->matched_rows += analysis->rows[row].present && analysis->row_matches[row];
}
