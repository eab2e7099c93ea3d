#include "model/study/state.h"

#include "model/compare/matching.h"
#include "model/profile/projection.h"
#include "model/study/metrics.h"

static void add_run(Study *study, Profile *recorded) {
    Profile *plain = recorded->addresses.count ? project_onto_functions(recorded) : recorded;
    bool has_addresses = plain != recorded;
    study->has_addresses |= has_addresses;
    study->can_locate |= has_addresses && profile_can_locate(recorded);
    study->can_inline |= has_addresses && profile_can_inline(recorded);
    if (study->profiles.count)
        profile_share_code(plain, ARRAY_LAST(study->profiles));
    ARRAY_PUSH(study->profiles, plain);
    ARRAY_PUSH(study->plain.runs.profiles, plain);
    ARRAY_PUSH(study->addressed, has_addresses ? recorded : NULL);
}

static void forget_analyses_but(Study *study, const Level *kept) {
    Level *levels[] = {&study->plain, &study->located, &study->inlined};
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        if (levels[i] != kept)
            level_forget_analyses(levels[i]);
}

Study *study_create(Profile *const *profiles, size_t base_count, size_t count) {
    Study *study = NEW(Study, 1);
    study->plain.runs = (Runs){.base_count = base_count, .match = match_groupings};
    study->located.runs = study->inlined.runs = study->plain.runs;
    study->located.runs.coarser = &study->plain.runs;
    study->inlined.runs.coarser = &study->located.runs;
    add_run(study, profiles[0]);
    for (size_t run = 1; run < count; run++)
        add_run(study, profiles[run]);
    study->contents = build_contents(study_newest_profile(study));
    note_set_init(&study->notes);
    study_collect_notes(study, &study->plain.runs);
    return study;
}

void study_free(Study *study) {
    if (!study)
        return;
    forget_analyses_but(study, NULL);
    runs_free(&study->plain.runs);
    runs_free(&study->located.runs);
    runs_free(&study->inlined.runs);
    ARRAY_EACH (profile, study->profiles)
        profile_free(*profile);
    ARRAY_EACH (profile, study->addressed)
        profile_free(*profile);
    ARRAY_FREE(study->profiles);
    ARRAY_FREE(study->addressed);
    pattern_free(study->filter);
    note_set_free(&study->notes);
    arena_free(&study->advice);
    findings_free(study->findings);
    note_set_free(&study->query_notes);
    free(study);
}

void study_watch(Study *study, Progress *progress) {
    study->progress = progress;
}

static Profile *locate_run(Study *study, size_t run, Error *error) {
    Profile *located = study->addressed.items[run];
    if (!located)
        return study->plain.runs.profiles.items[run];
    if (profile_can_locate(located)) {
        located = project_onto_lines(located, study_compares(study), study->progress, error);
        if (!located)
            return NULL;
        profile_free(study->addressed.items[run]);
    }
    study->addressed.items[run] = NULL;
    ARRAY_PUSH(study->profiles, located);
    return located;
}

/* If it is cancelled, the next attempt goes on from the same run. */
bool study_find_lines(Study *study, Error *error) {
    Runs *runs = &study->located.runs;
    for (size_t run = runs->profiles.count; run < study->addressed.count; run++) {
        Profile *located = locate_run(study, run, error);
        if (!located)
            return false;
        ARRAY_PUSH(runs->profiles, located);
        if (run + 1 == study->addressed.count)
            study_collect_notes(study, runs);
    }
    return true;
}

static bool unfold_inlined_code(Study *study, Error *error) {
    Runs *runs = &study->inlined.runs;
    for (size_t run = runs->profiles.count; run < study->addressed.count; run++) {
        Profile *profile = study->located.runs.profiles.items[run];
        if (profile_can_inline(profile)) {
            if (!(profile = project_onto_scopes(profile, error)))
                return false;
            ARRAY_PUSH(study->profiles, profile);
        }
        ARRAY_PUSH(runs->profiles, profile);
    }
    return true;
}

static Level *level_beyond_plain(Study *study, bool needed, Error *error) {
    if (!needed || study->current != &study->plain)
        return study->current;
    Level *level = &study->located;
    bool is_ready =
        level->analyses || (study_find_lines(study, error) &&
                            level_analyse(level, &study_current(study)->query, NULL, NULL, error));
    return is_ready ? level : NULL;
}

Level *study_level(Study *study, bool needed, Error *error) {
    return level_beyond_plain(study, needed && study->can_locate, error);
}

Level *study_level_with_addresses(Study *study, Error *error) {
    return level_beyond_plain(study, study->has_addresses, error);
}

static bool analyse(Study *study, Level *level, const Query *query, Pattern *filter, Error *error) {
    if ((level != &study->plain && !study_find_lines(study, error)) ||
        (level == &study->inlined && !unfold_inlined_code(study, error)) ||
        !level_analyse(level, query, filter, study->progress, error))
        return false;
    forget_analyses_but(study, level);
    study->current = level;
    study->generation++;
    return true;
}

/* A filter may match a function by its file. */
static Level *level_for(Study *study, const Query *query, const Pattern *filter) {
    if (query->shows_inlined && study->can_inline)
        return &study->inlined;
    bool locates = study->can_locate && (filter || query_needs_locations(query));
    return locates ? &study->located : &study->plain;
}

bool study_apply(Study *study, const Query *query, const char *filter, Error *error) {
    bool same_query = study->current && query_equal(query, &study_current(study)->query);
    if (same_query && text_is(text_of(filter), study->filter ? pattern_source(study->filter) : ""))
        return true;
    Pattern *pattern = NULL;
    if (filter && *filter && !(pattern = pattern_compile(filter, error)))
        return false;
    Level *level = level_for(study, query, pattern);
    bool only_filters = level == study->current && same_query;
    if (only_filters ? !level_filter(level, pattern, error)
                     : !analyse(study, level, query, pattern, error)) {
        pattern_free(pattern);
        return false;
    }
    pattern_free(study->filter);
    study->filter = pattern;
    if (!only_filters)
        study_summarise(study);
    study_summarise_matches(study);
    return true;
}

unsigned study_generation(const Study *study) {
    return study->generation;
}

const Summary *study_summary(const Study *study) {
    return &study->summary;
}

bool study_units_differ(const Study *study, const char *metric, Error *error) {
    return metrics_differ_in_unit(&study->plain.runs, metric, error);
}

const Profile *study_newest_profile(const Study *study) {
    return ARRAY_LAST(study->plain.runs.profiles);
}

BuildContents study_build_contents(const Study *study) {
    return study->contents;
}

bool study_compares(const Study *study) {
    return study->plain.runs.base_count > 0;
}

const char *study_timeline_metric(const Study *study) {
    const Profile *profile = study_newest_profile(study);
    ARRAY_EACH (metric, profile->metrics)
        if (build_has_steps(metric->build))
            return profile_string(profile, metric->name);
    return NULL;
}

BuildKind study_build_kind(const Study *study, const char *metric) {
    const Profile *profile = study_newest_profile(study);
    MetricId id = metric_named(profile, metric, &(Error){0});
    return id == NO_ID ? BUILD_NONE : profile->metrics.items[id].build;
}

bool study_has_times(const Study *study, const char *metric) {
    const Profile *profile = study_newest_profile(study);
    MetricId id = metric_named(profile, metric, &(Error){0});
    return id != NO_ID && profile_is_timed(profile, &profile->metrics.items[id]);
}

const Findings *study_findings(Study *study) {
    if (!study->findings)
        study->findings = findings_create(&study->plain.runs);
    return study->findings;
}

bool study_plan_trial(Study *study, const char *spelled, TrialPlan *plan, Error *error) {
    *plan = (TrialPlan){0};
    if (study->plain.runs.base_count)
        return error_set(error, "a trial is of one recording; open that without --base");
    const Analysis *analysis = study_current(study);
    return trial_plan_make(analysis->profile, analysis_grouping(analysis, GROUP_INCLUDE), spelled,
                           plan, error);
}

bool study_would_match(Study *study, const char *source) {
    Pattern *pattern = pattern_compile(source, &(Error){0});
    const Level *level = pattern ? study_level(study, true, &(Error){0}) : NULL;
    bool matches = false;
    for (size_t run = 0; level && run < level_run_count(level); run++)
        ARRAY_EACH (label, level->analyses[run]->grouping->labels)
            matches = matches || label_matches(label, pattern);
    pattern_free(pattern);
    return matches;
}

bool study_filter_matches(const Study *study, Text text) {
    return study->filter && pattern_matches(study->filter, text);
}
