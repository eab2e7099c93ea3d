#include "model/findings/finder.h"

typedef void Find(Findings *findings, const Analysis *analysis);

/* The first metric that is in seconds and of the kind, or NO_ID. */
static MetricId metric_of(const Profile *profile, bool of_steps) {
    ARRAY_EACH (metric, profile->metrics)
        if (metric->per_unit == NANOSECONDS && metric->sum > 0 &&
            (of_steps ? build_has_steps(metric->build) : metric->build == BUILD_TRACE))
            return (MetricId)(metric - profile->metrics.items);
    return NO_ID;
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left;
    const Finding *b = right;
    if (a->saving.value != b->saving.value)
        return COMPARE(b->saving.value, a->saving.value);
    return a->kind != b->kind ? COMPARE(a->kind, b->kind) : COMPARE(a->line, b->line);
}

Findings *findings_create(Runs *runs) {
    static const struct {
        Find *find;
        Group group;
        bool of_steps;
    } FINDERS[] = {
        {find_includes, GROUP_INCLUDE, false},   {find_headers_to_precompile, GROUP_INCLUDE, false},
        {find_templates, GROUP_INSTANCE, false}, {find_idle_cores, GROUP_FUNCTION, true},
        {find_repeats, GROUP_UNIT, true},
    };
    Findings *findings = NEW(Findings, 1);
    const Profile *profile = ARRAY_LAST(runs->profiles);
    Analysis *analysis = NULL;
    for (size_t i = 0; i < COUNT_OF(FINDERS); i++) {
        MetricId metric = metric_of(profile, FINDERS[i].of_steps);
        if (metric == NO_ID)
            continue;
        if (!analysis || analysis->query.group != FINDERS[i].group) {
            Analysis *previous = analysis;
            analysis =
                analysis_create(runs, runs->profiles.count - 1, metric,
                                &(Query){.group = FINDERS[i].group}, previous, NULL, &(Error){0});
            analysis_free(previous);
        }
        findings->saw_inside |= !FINDERS[i].of_steps;
        findings->is_estimated |= analysis->metric->amounts_estimated;
        FINDERS[i].find(findings, analysis);
    }
    analysis_free(analysis);
    ARRAY_SORT(findings->items, compare_findings);
    return findings;
}

void findings_free(Findings *findings) {
    if (findings)
        ARRAY_FREE(findings->items);
    free(findings);
}
