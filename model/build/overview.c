#include "model/build/overview.h"

#include "model/build/units.h"
#include "model/query/names.h"

/* Under the `compile` metric, only the compilers are counted. */
static size_t count_processes(const Analysis *analysis) {
    const Profile *profile = analysis->profile;
    size_t count = 0;
    TaskId last = 0;
    for (SampleId id = 0; profile->processes.count && id < profile->samples.count; id++) {
        TaskId task = profile->samples.items[id].task;
        const RecordedProcess *process = profile_process(profile, task);
        if (!process || task == last || !selection_has(&analysis->selection, id))
            continue;
        count += !(process->flags & FUNCTION_SEQUEL) || analysis->metric->build == BUILD_TRACE;
        last = task;
    }
    return count;
}

BuildOverview build_overview(const Analysis *analysis) {
    BuildOverview overview = {0};
    if (analysis->metric->build == BUILD_NONE)
        return overview;
    const Grouping *units = analysis_grouping(analysis, GROUP_UNIT);
    Tally *tallies = analysis_tally_tasks(analysis, units);
    Ends *ends = units_ends(analysis, units);
    for (RowId row = 0; row < units->labels.count; row++) {
        overview.units += tallies[row].present;
        figure_add(&overview.front_end, ends[row].front);
        figure_add(&overview.back_end, ends[row].back);
    }
    free(ends);
    free(tallies);
    overview.processes = count_processes(analysis);
    if (profile_has_timeline(analysis->profile, analysis->metric)) {
        overview.timeline = timeline_measure(&analysis->selection);
        timeline_free(&overview.timeline);
    }
    return overview;
}

double build_mean_wall(Analysis *const *analyses, size_t count) {
    double sum = 0;
    for (size_t run = 0; run < count; run++) {
        if (!profile_has_timeline(analyses[run]->profile, analyses[run]->metric))
            return 0;
        sum += timeline_wall(analyses[run]->profile) / (double)count;
    }
    return sum;
}

static bool has_targets(const Profile *profile) {
    ARRAY_EACH (process, profile->processes)
        if (process->target)
            return true;
    if (profile->processes.count)
        return false;
    ARRAY_EACH (unit, profile->tasks)
        if (name_target(profile_text(profile, unit->name)).length)
            return true;
    ARRAY_EACH (step, profile->functions)
        if (step->file == step->name && name_target(profile_text(profile, step->name)).length)
            return true;
    return false;
}

BuildContents build_contents(const Profile *profile) {
    bool is_build = false;
    ARRAY_EACH (metric, profile->metrics)
        is_build |= metric->build != BUILD_NONE;
    if (!is_build)
        return (BuildContents){0};
    return (BuildContents){
        .headers = profile->includes.units.count || profile_has_flag(profile, FUNCTION_HEADER),
        .includes = profile->includes.includes.count,
        .templates = profile_has_flag(profile, FUNCTION_TEMPLATE),
        .optimised_functions = profile_has_flag(profile, FUNCTION_OPTIMISED),
        .targets = has_targets(profile),
    };
}
