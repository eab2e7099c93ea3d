#include "model/study/level.h"

#include "model/study/metrics.h"

#include <math.h>

/* Gives the filter to every analysis, or to none if the pattern exceeds its match limits. */
static bool filter_all(Analysis **analyses, size_t count, Pattern *pattern, Error *error) {
    bool **matches = NEW(bool *, count);
    for (size_t run = 0; pattern && run < count; run++)
        matches[run] = analysis_match_rows(analyses[run], pattern);
    bool sound = !pattern || pattern_stayed_in_bounds(pattern, error);
    for (size_t run = 0; run < count; run++) {
        if (sound)
            analysis_set_filter(analyses[run], pattern, matches[run]);
        else
            free(matches[run]);
    }
    free(matches);
    return sound;
}

static void free_analyses(Analysis **analyses, size_t count) {
    for (size_t run = 0; analyses && run < count; run++)
        analysis_free(analyses[run]);
    free(analyses);
}

/* One run of a comparison may well be over before the range begins, but not all of them. */
static bool check_time(Analysis *const *analyses, size_t count, const Query *query, Error *error) {
    const Step *step = query_time(query);
    TimeRange range;
    if (!step || !time_range_parse(step->text, &range, error) || range.in_percent)
        return !error_is_set(error);
    double longest = 0;
    for (size_t run = 0; run < count; run++) {
        Period period = profile_period(analyses[run]->profile, analyses[run]->metric);
        longest = fmax(longest, period_seconds(period, period.end));
    }
    return range.from <= longest ||
           error_set(error, "the range starts at %g s, but the profile lasts %.4g s from its start",
                     range.from, longest);
}

/* A recording's steps have no headers or templates, so those groups use the compilers' metric. */
static MetricId metric_for(const Runs *runs, size_t run, const Query *query, Error *error) {
    const Profile *profile = runs->profiles.items[run];
    MetricId id = metric_of_run(runs, run, query->metric, error);
    if (id == NO_ID || !group_is_inside_compilers(query->group))
        return id;
    const Metric *inside = profile_inside_metric(profile, &profile->metrics.items[id]);
    return inside ? (MetricId)(inside - profile->metrics.items) : id;
}

bool level_analyse(Level *level, const Query *query, Pattern *filter, Progress *progress,
                   Error *error) {
    Runs *runs = &level->runs;
    size_t count = level_run_count(level);
    Analysis **analyses = NEW(Analysis *, count);
    bool sound = query->by_share || !metrics_differ_in_unit(runs, query->metric, error);
    for (size_t run = 0; sound && run < count; run++) {
        MetricId metric = metric_for(runs, run, query, error);
        Analysis *previous = level->analyses ? level->analyses[run] : NULL;
        if (metric != NO_ID)
            analyses[run] = analysis_create(runs, run, metric, query, previous, progress, error);
        sound = analyses[run] != NULL;
    }
    sound = sound && check_time(analyses, count, query, error) &&
            filter_all(analyses, count, filter, error);
    free_analyses(sound ? level->analyses : analyses, count);
    if (sound)
        level->analyses = analyses;
    return sound;
}

bool level_filter(Level *level, Pattern *filter, Error *error) {
    return filter_all(level->analyses, level_run_count(level), filter, error);
}

void level_forget_analyses(Level *level) {
    free_analyses(level->analyses, level_run_count(level));
    level->analyses = NULL;
}
