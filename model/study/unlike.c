/* Warnings that the two sides of a comparison are not alike. */
#include "model/base/hash.h"
#include "model/build/coverage.h"
#include "model/compare/matching.h"
#include "model/query/names.h"
#include "model/study/state.h"

#include <math.h>

/* A change may remove a source or two. Above these limits, the build more likely stopped early or
 * was partial. */
enum { PERCENT_OF_COST_TO_WARN = 5, PERCENT_FOR_PARTIAL = 25 };
/* Two runs of one build each have some functions that the other never sampled. */
enum { PERCENT_OF_UNNAMED_TO_WARN = 20 };

/* perf's modifiers p and P ask for exact addresses, and do not change what is counted. */
static uint64_t hash_subject(const Analysis *analysis) {
    Text rest = metric_subject(analysis->profile, analysis->metric);
    uint64_t hash = hash_text(text_take_until(&rest, ':'));
    for (; rest.length; rest = text_from(rest, 1))
        if (text_first(rest) != 'p' && text_first(rest) != 'P')
            hash = hash_pair(hash, (unsigned char)text_first(rest));
    return hash;
}

static bool measure_alike(const Analysis *before, const Analysis *after) {
    return hash_subject(before) == hash_subject(after) &&
           before->metric->build == after->metric->build;
}

/* Units that were renamed are not missing. */
static bool falls_short(const Shortfall *shortfall) {
    return shortfall->count > 2 * shortfall->replacements;
}

static bool is_partial(const Shortfall *shortfall) {
    return falls_short(shortfall) &&
           100 * shortfall->count >= PERCENT_FOR_PARTIAL * shortfall->whole;
}

static bool lacks_much(const Shortfall *shortfall) {
    return is_partial(shortfall) ||
           (falls_short(shortfall) && shortfall->percent >= PERCENT_FOR_PARTIAL);
}

/* By their base names, unless two of those are the same. */
static void list_units(const Shortfall *shortfall, Buffer *out) {
    size_t count = MIN(shortfall->count, (size_t)MOST_NAMED_UNITS);
    const char *bases[MOST_NAMED_UNITS];
    bool are_distinct = true;
    for (size_t i = 0; i < count; i++) {
        bases[i] = text_base_name(text_of(shortfall->names[i])).start;
        for (size_t earlier = 0; earlier < i; earlier++)
            are_distinct &= strcmp(bases[earlier], bases[i]) != 0;
    }
    size_t listed = are_distinct ? count : 1;
    for (size_t i = 0; i < listed; i++)
        buffer_printf(out, "%s%s", i ? ", " : "", are_distinct ? bases[i] : shortfall->names[i]);
    if (shortfall->count > listed)
        buffer_printf(out, " and %zu more", shortfall->count - listed);
}

static void warn_of_missing_units(Study *study, const Shortfall *shortfall, bool is_after) {
    /* Warn only of cost that was lost. New sources are a real change, however heavy they are. */
    double lost_percent = is_after && falls_short(shortfall) ? shortfall->percent : 0;
    if (!is_partial(shortfall) && lost_percent < PERCENT_OF_COST_TO_WARN)
        return;
    bool is_incomplete = is_after && lacks_much(shortfall);
    Buffer names = {0};
    list_units(shortfall, &names);
    note_set_add(&study->query_notes, is_incomplete ? SEVERITY_INCOMPLETE : SEVERITY_DOUBT,
                 "%s lacks %zu of the %zu %s built %s: %s. If it failed or was incremental, build "
                 "it from clean%s.",
                 is_after ? "After" : "Before", shortfall->count, shortfall->whole,
                 study->summary.build == BUILD_STEPS ? "steps" : "units",
                 is_after ? "before" : "after", buffer_string(&names),
                 is_incomplete ? "; if they were removed, use a newer base" : "");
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
    bool steps_differ = is_partial(&last_after) || is_partial(&last_before);
    if (steps_differ || lacks_much(&after))
        summary->wall = summary->base_wall = 0;
    if (steps_differ && !lacks_much(&after) && !is_partial(&before))
        note_set_add(&study->query_notes, SEVERITY_DOUBT,
                     "The last build ran %zu steps before and %zu after, so their wall times and "
                     "timelines do not compare. Build both from clean.",
                     last_after.whole, last_before.whole);
}

static void review_names(Study *study) {
    Grouping *before = study->current->analyses[0]->grouping;
    Grouping *after = study_current(study)->grouping;
    const Label *split = matching_find_split_function(before, after);
    split = split ? split : matching_find_split_function(after, before);
    if (split)
        note_set_add(&study->query_notes, SEVERITY_DOUBT,
                     "Only one side names parameters, so overloads such as %.60s do not pair. To "
                     "add them up, use --group-by '^([^(]+)'.",
                     split->name);
}

static double percent_of_lone_unnamed_code(const Analysis *analysis, Grouping *other) {
    double percent = 0;
    for (RowId row = 0; row < analysis->grouping->labels.count; row++) {
        const Label *label = &analysis->grouping->labels.items[row];
        if (analysis->rows[row].present && name_is_only_an_address(text_of(label->name)) &&
            grouping_find(other, label->key) == NO_ID)
            percent += analysis->rows[row].costs.self.percent;
    }
    return percent;
}

static void review_unnamed_code(Study *study) {
    const Analysis *before = study->current->analyses[0], *after = study_current(study);
    if (percent_of_lone_unnamed_code(before, after->grouping) >= PERCENT_OF_UNNAMED_TO_WARN &&
        percent_of_lone_unnamed_code(after, before->grouping) >= PERCENT_OF_UNNAMED_TO_WARN)
        note_set_add(&study->query_notes, SEVERITY_DOUBT,
                     "Unnamed code pairs by its address, which differs between builds, so its rows "
                     "may only seem new or gone. Compare with --group module.");
}

static double percent_with_lines(const Analysis *analysis) {
    double percent = 0;
    for (SampleId id = 0; id < analysis->profile->samples.count; id++) {
        FrameId frame = analysis_self_frame(analysis, id);
        if (frame != NO_ID && analysis->profile->frames.items[frame].line)
            percent += selection_self(&analysis->selection, id).percent;
    }
    return analysis->profile->shows_scopes ? percent : 0;
}

static void review_inlining(Study *study) {
    double before = percent_with_lines(study->current->analyses[0]);
    double after = percent_with_lines(study_current(study));
    if (fabs(after - before) >= PERCENT_FOR_PARTIAL)
        note_set_add(&study->query_notes, SEVERITY_DOUBT,
                     "Debug information covers %.0f%% of the cost before and %.0f%% after, so "
                     "inlined functions may only seem new or gone. Compare without --inline.",
                     before, after);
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
    if (summary->base_runs && summary->build) {
        review_builds(study);
    } else if (summary->base_runs) {
        review_names(study);
        review_unnamed_code(study);
    }
    if (summary->base_runs && study->current == &study->inlined)
        review_inlining(study);
}
