#include "model/study/state.h"

#include "model/compare/matching.h"

static void collect_notes(Study *study, size_t run) {
    const Runs *runs = &study->runs;
    const Profile *profile = runs->profiles.items[run];
    Buffer text = {0};
    ARRAY_EACH (note, profile->notes) {
        size_t sharing = 0;
        ARRAY_EACH (other, runs->profiles)
            sharing += string_pool_find(&(*other)->strings, profile_text(profile, *note)) != NO_ID;
        buffer_clear(&text);
        if (sharing < runs->profiles.count)
            buffer_add_string(&text, run < runs->base_count ? "Before: " : "After: ");
        buffer_add(&text, profile_text(profile, *note));
        string_pool_intern(&study->notes, buffer_text(&text));
    }
    buffer_free(&text);
}

Study *study_create(Profile *const *profiles, size_t base_count, size_t count) {
    Study *study = NEW(Study, 1);
    for (size_t run = 0; run < count; run++)
        ARRAY_PUSH(study->runs.profiles, profiles[run]);
    study->runs.base_count = base_count;
    study->runs.match = match_groupings;
    string_pool_init(&study->notes);
    for (size_t run = 0; run < count; run++)
        collect_notes(study, run);
    ARRAY_FILL_TO(study->analyses, study->runs.profiles.count, NULL);
    return study;
}

void study_free(Study *study) {
    if (!study)
        return;
    ARRAY_EACH (analysis, study->analyses)
        analysis_free(*analysis);
    ARRAY_FREE(study->analyses);
    pattern_free(study->filter);
    string_pool_free(&study->notes);
    buffer_free(&study->query_note);
    runs_free(&study->runs);
    free(study);
}

const Summary *study_summary(const Study *study) {
    return &study->summary;
}

static MetricId choose_metric(const Profile *profile, const char *name, Error *error) {
    MetricId id = name ? profile_find_metric(profile, text_of(name)) : profile->default_metric;
    /* "cycles" is enough for "cycles:u". */
    for (MetricId other = 0; id == NO_ID && other < profile->metrics.count; other++) {
        Text full = profile_text(profile, profile->metrics.items[other].name);
        if (text_is(text_take_until(&full, ':'), name))
            id = other;
    }
    if (id != NO_ID)
        return id;
    Buffer names = {0};
    ARRAY_EACH (metric, profile->metrics)
        buffer_printf(&names, "%s%s", names.length ? ", " : "",
                      profile_string(profile, metric->name));
    error_set(error, "no metric '%s'; this profile has: %s", name, buffer_string(&names));
    buffer_free(&names);
    return NO_ID;
}

/* Unless one is named, every run uses the newest run's default if it has that. */
static MetricId metric_of_run(const Study *study, size_t run, const char *name, Error *error) {
    const Profile *profile = study->runs.profiles.items[run];
    const Profile *newest = ARRAY_LAST(study->runs.profiles);
    MetricId same = profile_find_metric(
        profile, profile_text(newest, newest->metrics.items[newest->default_metric].name));
    return !name && same != NO_ID ? same : choose_metric(profile, name, error);
}

static const char *unit_of_run(const Study *study, size_t run, const char *metric) {
    const Profile *profile = study->runs.profiles.items[run];
    MetricId id = metric_of_run(study, run, metric, &(Error){0});
    return id == NO_ID ? NULL : profile_string(profile, profile->metrics.items[id].unit);
}

bool study_units_differ(const Study *study, const char *metric, Error *error) {
    const char *first = unit_of_run(study, 0, metric);
    for (size_t run = 1; first && run < study->runs.profiles.count; run++) {
        const char *unit = unit_of_run(study, run, metric);
        if (unit && strcmp(unit, first) != 0)
            return !error_set(error,
                              "cannot compare %s with %s; --shares compares shares of each total",
                              first, unit);
    }
    return false;
}

const char *study_metric_of_kind(const Study *study, BuildKind kind) {
    const Profile *profile = ARRAY_LAST(study->runs.profiles);
    ARRAY_EACH (metric, profile->metrics)
        if (metric->build == kind)
            return profile_string(profile, metric->name);
    return NULL;
}

BuildKind study_build_kind(const Study *study, const char *metric) {
    const Profile *profile = ARRAY_LAST(study->runs.profiles);
    MetricId id = choose_metric(profile, metric, &(Error){0});
    return id == NO_ID ? BUILD_NONE : profile->metrics.items[id].build;
}

/* Gives each analysis the filter, or none of them if it runs away. */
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

bool study_apply(Study *study, const Query *query, Progress *progress, Error *error) {
    size_t count = study->runs.profiles.count;
    Analysis **analyses = NEW(Analysis *, count);
    bool sound = query->by_share || !study_units_differ(study, query->metric, error);
    for (size_t run = 0; sound && run < count; run++) {
        MetricId metric = metric_of_run(study, run, query->metric, error);
        if (metric != NO_ID)
            analyses[run] = analysis_create(&study->runs, run, metric, query,
                                            study->analyses.items[run], progress, error);
        sound = analyses[run] != NULL;
    }
    sound = sound && filter_all(analyses, count, study->filter, error);
    for (size_t run = 0; run < count; run++) {
        analysis_free(sound ? study->analyses.items[run] : analyses[run]);
        if (sound)
            study->analyses.items[run] = analyses[run];
    }
    free(analyses);
    if (sound)
        study_summarise(study);
    return sound;
}

bool study_filter(Study *study, const char *source, Error *error) {
    Pattern *pattern = NULL;
    if (source && *source && !(pattern = pattern_compile(source, error)))
        return false;
    if (!filter_all(study->analyses.items, study->analyses.count, pattern, error)) {
        pattern_free(pattern);
        return false;
    }
    pattern_free(study->filter);
    study->filter = pattern;
    study_summarise_matches(study);
    return true;
}

bool study_would_match(const Study *study, const char *source) {
    Pattern *pattern = pattern_compile(source, &(Error){0});
    bool matches = false;
    ARRAY_EACH (analysis, study->analyses)
        ARRAY_EACH (label, (*analysis)->grouping->labels)
            matches = matches || (pattern && label_matches(label, pattern));
    pattern_free(pattern);
    return matches;
}

NoteList study_notes(const Study *study) {
    NoteList notes = {0};
    if (study->query_note.length)
        ARRAY_PUSH(notes, buffer_string(&study->query_note));
    for (StringId id = 1; id < study->notes.texts.count; id++)
        ARRAY_PUSH(notes, string_pool_text(&study->notes, id).start);
    return notes;
}

bool study_filter_matches(const Study *study, Text text) {
    return study->filter && pattern_matches(study->filter, text);
}
