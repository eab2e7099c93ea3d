/* Warnings that the two sides of a comparison are not alike. */
#include "model/build/coverage.h"
#include "model/study/state.h"

/* A change may well remove a source or two. Past these, a build more likely stopped or was partial.
 */
enum { PERCENT_OF_COST_TO_WARN = 5, PERCENT_OF_UNITS_FOR_PARTIAL = 25 };

static bool measure_alike(const Analysis *before, const Analysis *after) {
    return text_equal(metric_subject(before->profile, before->metric),
                      metric_subject(after->profile, after->metric)) &&
           before->metric->build == after->metric->build;
}

/* Units that were renamed are not missing. */
static bool falls_short(const Shortfall *shortfall) {
    return shortfall->count > 2 * shortfall->replacements;
}

static bool is_partial(const Shortfall *shortfall) {
    return falls_short(shortfall) &&
           100 * shortfall->count >= PERCENT_OF_UNITS_FOR_PARTIAL * shortfall->whole;
}

static void warn_of_missing_units(Study *study, const Shortfall *shortfall, bool is_after) {
    /* New sources are what a comparison is there to show. */
    if (!is_partial(shortfall) &&
        !(is_after && falls_short(shortfall) && shortfall->percent >= PERCENT_OF_COST_TO_WARN))
        return;
    Buffer names = {0};
    for (size_t i = 0; i < MIN(shortfall->count, (size_t)MOST_NAMED_UNITS); i++)
        buffer_printf(&names, "%s%s", i ? ", " : "",
                      text_base_name(text_of(shortfall->names[i])).start);
    if (shortfall->count > MOST_NAMED_UNITS)
        buffer_printf(&names, " and %zu more", shortfall->count - MOST_NAMED_UNITS);
    note_set_add(&study->query_notes,
                 is_after && is_partial(shortfall) ? SEVERITY_INCOMPLETE : SEVERITY_DOUBT,
                 "%s lacks %zu of the %zu %s built %s: %s. If it failed or was incremental, build "
                 "it from clean.",
                 is_after ? "After" : "Before", shortfall->count, shortfall->whole,
                 study->summary.build == BUILD_STEPS ? "steps" : "units",
                 is_after ? "before" : "after", buffer_string(&names));
    buffer_free(&names);
}

/* The worst of one side's runs, against the nearest run of the other. */
static Shortfall worst_shortfall(const Study *study, bool of_after, bool last_build) {
    Analysis *const *analyses = study->current->analyses;
    size_t split = study->summary.base_runs;
    Shortfall worst = {0};
    size_t end = of_after ? level_run_count(study->current) : split;
    for (size_t run = of_after ? split : 0; run < end; run++) {
        Shortfall shortfall =
            build_shortfall(analyses[split - of_after], analyses[run], last_build);
        worst = shortfall.count >= worst.count ? shortfall : worst;
    }
    return worst;
}

static void review_builds(Study *study) {
    Shortfall after = worst_shortfall(study, true, false);
    Shortfall before = worst_shortfall(study, false, false);
    warn_of_missing_units(study, &after, true);
    warn_of_missing_units(study, &before, false);
    Summary *summary = &study->summary;
    if (summary->wall <= 0 || summary->base_wall <= 0)
        return;
    Shortfall last_after = worst_shortfall(study, true, true);
    Shortfall last_before = worst_shortfall(study, false, true);
    if (!is_partial(&last_after) && !is_partial(&last_before))
        return;
    summary->wall = summary->base_wall = 0;
    if (!is_partial(&after) && !is_partial(&before))
        note_set_add(&study->query_notes, SEVERITY_DOUBT,
                     "The last build ran %zu steps before and %zu after, so their wall times and "
                     "timelines do not compare. Build both from clean.",
                     last_after.whole, last_before.whole);
}

void study_review_comparison(Study *study) {
    const Summary *summary = &study->summary;
    const Analysis *after = study_current(study);
    for (size_t run = 0; run < level_run_count(study->current); run++) {
        const Analysis *other = study->current->analyses[run];
        if (measure_alike(other, after))
            continue;
        note_set_add(&study->query_notes, SEVERITY_DOUBT,
                     "%s is '%s' from %s, and after is '%s' from %s. They may not measure the same "
                     "thing; record both in one way.",
                     run < summary->base_runs ? "Before" : "One run",
                     profile_string(other->profile, other->metric->name), other->profile->format,
                     summary->metric, after->profile->format);
        return;
    }
    if (summary->base_runs && summary->build)
        review_builds(study);
}
