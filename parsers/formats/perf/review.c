#include "parsers/formats/perf/review.h"

#include "parsers/formats/perf/conventions.h"
#include "parsers/shared/unnamed.h"

/* Sound recordings have a few bad stacks too: from start-up, signal handlers and assembly code. */
enum { BAD_STACKS_PERCENT_TO_WARN = 25 };

void perf_warn_of_losses(Builder *builder, double lost) {
    if (lost <= 0)
        return;
    double kept = 0;
    ARRAY_EACH (metric, builder_profile(builder)->metrics)
        kept += (double)metric->sample_count;
    double percent = 100 * lost / (lost + kept);
    builder_add_note(
        builder, percent >= 1 ? SEVERITY_INCOMPLETE : SEVERITY_DOUBT,
        "perf lost %.0f of the samples (%.*f%%) while recording; lower -F or raise -m.", lost,
        percent < 0.1 ? 3 : 1, percent);
}

/* Without frame pointers the unwinder stops at once, or follows data into no module at all. */
static bool has_usable_caller(const Profile *profile, StackId stack) {
    StackId caller = profile->stacks.items[stack].parent;
    if (caller == ROOT_STACK)
        return false;
    const Function *function = profile_function_of(profile, profile->stacks.items[caller].frame);
    return !text_is(profile_text(profile, function->name), UNKNOWN_SYMBOL);
}

/* By stack: whether it is cut short. It is if its outermost named function appears deep in other
 * stacks, and so cannot be a real root. */
static bool *find_short_stacks(const Profile *profile) {
    /* The greatest depth of start-up code, with any stray words that an unwinder finds beyond
     * it. */
    enum { DEEPEST_ROOT = 4 };
    bool *is_named = NEW(bool, profile->functions.count);
    for (FunctionId id = 0; id < profile->functions.count; id++)
        is_named[id] = !text_starts_with(profile_text(profile, profile->functions.items[id].name),
                                         UNKNOWN_SYMBOL);
    bool *is_deep = NEW(bool, profile->functions.count);
    FunctionId *outermost = ids_new(profile->stacks.count);
    uint8_t *depths =
        NEW(uint8_t, profile->stacks.count); /* in named frames, up to DEEPEST_ROOT + 1 */
    for (StackId id = 1; id < profile->stacks.count; id++) {
        Stack stack = profile->stacks.items[id];
        FunctionId function = profile->frames.items[stack.frame].function;
        depths[id] = (uint8_t)MIN(depths[stack.parent] + is_named[function], DEEPEST_ROOT + 1);
        is_deep[function] |= depths[id] > DEEPEST_ROOT;
        outermost[id] = is_named[function] && depths[id] == 1 ? function : outermost[stack.parent];
    }
    bool *is_short = NEW(bool, profile->stacks.count);
    for (StackId id = 1; id < profile->stacks.count; id++)
        is_short[id] = outermost[id] != NO_ID && is_deep[outermost[id]];
    free(is_named);
    free(is_deep);
    free(outermost);
    free(depths);
    return is_short;
}

static void review_stacks(Builder *builder, const Metric *metric, bool are_unwound) {
    const Profile *profile = builder_profile(builder);
    bool *is_short = find_short_stacks(profile);
    double broken = 0;
    double too_short = 0;
    for (SampleId id = 0; id < metric->self.count; id++) {
        StackId stack = profile->samples.items[id].stack;
        if (metric->self.items[id] == ABSENT)
            continue;
        double percent = 100 * (double)metric->self.items[id] / (double)metric->sum;
        if (!has_usable_caller(profile, stack))
            broken += percent;
        else if (is_short[stack])
            too_short += percent;
    }
    free(is_short);
    if (broken >= BAD_STACKS_PERCENT_TO_WARN && are_unwound)
        builder_warn(builder,
                     "%.0f%% of the stacks could not be unwound, so totals are too low. That needs "
                     "the recorded binaries, with their call frame information.",
                     broken);
    else if (broken >= BAD_STACKS_PERCENT_TO_WARN)
        builder_warn(builder,
                     "%.0f%% of the stacks have no usable caller, so totals are too low. Record "
                     "with --call-graph dwarf, or build with -fno-omit-frame-pointer.",
                     broken);
    else if (broken + too_short >= BAD_STACKS_PERCENT_TO_WARN)
        builder_warn(builder,
                     "%.0f%% of the stacks stop short of their root, so outer totals are too low. "
                     "Record with --call-graph dwarf,65528, or raise kernel.perf_event_max_stack.",
                     broken + too_short);
}

/* Warns of a period shorter than the kernel's timer allows. A small -c causes it, and so does
 * --no-period, where perf prints the frequency instead. A clock that is only read along with
 * another event has uneven periods, which are correct. */
static void review_period(Builder *builder, const Metric *metric) {
    const Profile *profile = builder_profile(builder);
    if (!text_is(profile_text(profile, metric->unit), UNIT_SECONDS) || !metric->sample_count)
        return;
    int64_t period = metric->sum / metric->sample_count;
    if (period < PERF_SHORTEST_CLOCK_PERIOD && metric->sum % metric->sample_count == 0)
        builder_warn(builder,
                     "The period of %s is %lld ns, less than the kernel's timer waits, so times "
                     "are too low; shares are right. Record without -c and --no-period.",
                     profile_string(profile, metric->name), (long long)period);
}

static bool has_addresses(const Profile *profile) {
    const Function *first = profile->functions.items;
    return profile->functions.count > 1 || first->module ||
           !text_is(profile_text(profile, first->name), UNKNOWN_SYMBOL);
}

void perf_review_samples(Builder *builder, PerfReading reading) {
    const Profile *profile = builder_profile(builder);
    if (!profile->samples.count || !profile->metrics.count)
        return;
    perf_join_core_kinds(builder);
    const Metric *shown = &profile->metrics.items[profile->default_metric];
    if (shown->shape == SHAPE_STACKS && shown->sum)
        review_stacks(builder, shown, reading.has_unwound);
    ARRAY_EACH (metric, profile->metrics)
        review_period(builder, metric);
    if (!has_addresses(profile))
        builder_note(builder, "The samples do not say where they were taken. Count them with "
                              "--group thread, or record with -g for their stacks.");
    else if (!reading.has_explained_names)
        unnamed_review(builder);
}
