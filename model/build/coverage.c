#include "model/build/coverage.h"

#include <math.h>

/* By row of the units: its cost, or NAN if it has none. */
static double *weigh_units(const Analysis *analysis, const Grouping *units, bool last_build) {
    const Profile *profile = analysis->profile;
    bool *ran = NEW(bool, profile->functions.count);
    for (size_t step = 0; step < profile->timeline.count; step++)
        ran[profile_interval_function(profile, step)] = true;
    double *weights = NEW(double, units->labels.count);
    for (RowId row = 0; row < units->labels.count; row++)
        weights[row] = NAN;
    for (SampleId id = 0; id < profile->samples.count; id++) {
        FrameId frame = profile_sample_frame(profile, id);
        Figure cost = figure_of(analysis->metric, column_get(&analysis->metric->self, id));
        /* A compile too quick to have a timed pass has only printed totals. */
        if ((!figure_known(cost) && !metric_printed(analysis->metric, id)) ||
            (last_build && (frame == NO_ID || !ran[profile->frames.items[frame].function])))
            continue;
        RowId row = units->row_of_task[profile->samples.items[id].task];
        if (profile->processes.count && units->labels.items[row].is_placeholder)
            continue;
        double *weight = &weights[row];
        *weight = (isnan(*weight) ? 0 : *weight) +
                  (figure_known(cost) && isfinite(cost.percent) ? cost.percent : 0);
    }
    free(ran);
    return weights;
}

static void name_heaviest(const Grouping *units, double *weights, Shortfall *shortfall) {
    for (size_t i = 0; i < MIN(shortfall->count, (size_t)MOST_NAMED_UNITS); i++) {
        RowId heaviest = 0;
        for (RowId row = 0; row < units->labels.count; row++)
            heaviest =
                isnan(weights[heaviest]) || weights[row] > weights[heaviest] ? row : heaviest;
        shortfall->names[i] = units->labels.items[heaviest].name;
        weights[heaviest] = NAN;
    }
}

static bool is_no_longer_built(const Analysis *run, const Label *unit) {
    const StringPool *planned = &run->profile->planned_units;
    Text name = text_base_name(text_of(unit->name));
    bool is_compile = text_take_object_ending(&name) || run->metric->build == BUILD_TRACE;
    return is_compile && planned->texts.count && string_pool_find(planned, name) == NO_ID;
}

Shortfall build_shortfall(const Analysis *model, const Analysis *run, bool last_build) {
    const Grouping *wanted = analysis_grouping(model, GROUP_UNIT);
    Grouping *built = analysis_grouping(run, GROUP_UNIT);
    double *lacking = weigh_units(model, wanted, last_build);
    double *present = weigh_units(run, built, last_build);
    Shortfall shortfall = {0};
    for (RowId row = 0; row < built->labels.count; row++)
        shortfall.replacements += isnan(present[row]) ? 0 : 1;
    for (RowId row = 0; row < wanted->labels.count; row++) {
        if (isnan(lacking[row]))
            continue;
        shortfall.whole++;
        RowId partner = grouping_find(built, wanted->labels.items[row].key);
        if (partner != NO_ID && !isnan(present[partner])) {
            shortfall.replacements--;
            lacking[row] = NAN;
        } else if (is_no_longer_built(run, &wanted->labels.items[row])) {
            lacking[row] = NAN;
        } else {
            shortfall.count++;
            shortfall.percent += lacking[row];
        }
    }
    name_heaviest(wanted, lacking, &shortfall);
    free(lacking);
    free(present);
    return shortfall;
}
