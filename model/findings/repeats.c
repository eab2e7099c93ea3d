/* The work that a recorded build did more often than it had to. */
#include "model/findings/finder.h"

#include "model/query/names.h"

enum { FROM_PERCENT = 5, FROM_RUNS = 1000, MOST_COMMANDS = 2 };

static bool is_large(Figure saving) {
    return saving.value >= LEAST_SAVING_SECONDS && saving.percent >= FROM_PERCENT;
}

/* By unit. Free the result. */
static size_t *count_cache_hits(const Analysis *analysis) {
    size_t *hits = NEW(size_t, analysis->grouping->labels.count);
    for (TaskId task = 0; task < analysis->profile->tasks.count; task++) {
        const RecordedProcess *process = profile_process(analysis->profile, task);
        if (process && process->flags & FUNCTION_CACHED)
            hits[analysis->grouping->row_of_task[task]]++;
    }
    return hits;
}

/* All repeated sources make one finding, since they usually have one cause. */
static void find_sources(Findings *findings, const Analysis *analysis) {
    Finding finding = {.kind = FINDING_REPEATED};
    double heaviest = 0;
    size_t sources = 0;
    size_t *hits = count_cache_hits(analysis);
    for (RowId row = 0; row < analysis->grouping->labels.count; row++) {
        const Label *unit = &analysis->grouping->labels.items[row];
        Costs costs = analysis->rows[row].costs;
        costs.calls.value -= (double)hits[row];
        if (costs.calls.value < 2 || unit->is_placeholder || name_is_of_probe(text_of(unit->name)))
            continue;
        Figure spare = figure_scale(costs.self, 1 - 1 / costs.calls.value);
        figure_add(&finding.saving, spare);
        finding.amount += costs.self.value;
        sources++;
        if (spare.value <= heaviest)
            continue;
        heaviest = spare.value;
        finding.subject = unit;
        finding.file = unit->name;
        finding.count = (size_t)costs.calls.value;
    }
    free(hits);
    finding.saving = figure_doubt(finding.saving, ESTIMATED);
    finding.other_sources = sources - 1;
    if (is_large(finding.saving))
        ARRAY_PUSH(findings->items, finding);
}

static void find_commands(Findings *findings, const Analysis *analysis) {
    const Profile *profile = analysis->profile;
    const Grouping *programs = analysis_grouping(analysis, GROUP_PROGRAM);
    Costs *costs = NEW(Costs, programs->labels.count);
    for (SampleId id = 0; id < profile->samples.count; id++) {
        TaskId task = profile->samples.items[id].task;
        const RecordedProcess *process = profile_process(profile, task);
        if (process && !process->unit && selection_has(&analysis->selection, id))
            costs_add(&costs[programs->row_of_task[task]],
                      &(Costs){.self = selection_self(&analysis->selection, id),
                               .calls = figure_count(1)});
    }
    for (int found = 0; found < MOST_COMMANDS; found++) {
        Costs *best = NULL;
        for (Costs *each = costs; each < costs + programs->labels.count; each++)
            if (each->calls.value >= FROM_RUNS && is_large(each->self) &&
                (!best || each->self.value > best->self.value))
                best = each;
        if (!best)
            break;
        ARRAY_PUSH(findings->items,
                   (Finding){FINDING_REPEATED, CASE_COMMAND, figure_doubt(best->self, AT_MOST),
                             &programs->labels.items[best - costs],
                             .count = (size_t)best->calls.value, .amount = best->self.value});
        *best = (Costs){0};
    }
    free(costs);
}

static size_t count_builds(const Profile *profile) {
    size_t count = 0;
    ARRAY_EACH (step, profile->timeline)
        count += step->parent == NO_ID;
    return count;
}

void find_repeats(Findings *findings, const Analysis *analysis) {
    if (analysis->metric->build != BUILD_PROCESSES)
        return;
    /* A source that each of several recordings compiles once is not repeated work. */
    if (count_builds(analysis->profile) == 1)
        find_sources(findings, analysis);
    find_commands(findings, analysis);
}
