#include "parsers/shared/unnamed.h"

static bool is_unnamed(Text name) {
    return text_starts_with(name, UNKNOWN_SYMBOL) ||
           (text_starts_with(name, "0x") && text_to_hex(name, &(uint64_t){0}));
}

static const char *advice_for(Text module) {
    if (text_starts_with(module, "[kernel"))
        return "Record as root, or lower kernel.kptr_restrict";
    if (text_starts_with(module, "[JIT]") || text_starts_with(module, "//anon") ||
        text_starts_with(text_base_name(module), "perf-"))
        return "Have the runtime write its map, as node --perf-basic-prof does";
    return "Profile an unstripped build, or install its debug symbols";
}

double *unnamed_percents(const Profile *profile) {
    double *by_module = NEW(double, profile->strings.texts.count);
    if (!profile->metrics.count)
        return by_module;
    const Metric *metric = &profile->metrics.items[profile->default_metric];
    double whole = fmax((double)metric_total(metric), (double)metric->magnitude);
    bool *unnamed = NEW(bool, profile->functions.count);
    bool has_any = false;
    for (FunctionId id = 0; id < profile->functions.count; id++)
        has_any |= unnamed[id] =
            is_unnamed(profile_text(profile, profile->functions.items[id].name));
    for (SampleId id = 0; has_any && id < metric->self.count; id++) {
        FrameId frame = profile_sample_frame(profile, id);
        if (frame != NO_ID && unnamed[profile->frames.items[frame].function] &&
            metric->self.items[id] > 0)
            by_module[profile_function_of(profile, frame)->module] +=
                (double)metric->self.items[id];
    }
    for (StringId id = 0; has_any && whole > 0 && id < profile->strings.texts.count; id++)
        by_module[id] = 100 * by_module[id] / whole;
    free(unnamed);
    return by_module;
}

void unnamed_review_advising(Builder *builder, const char *advice) {
    const Profile *profile = builder_profile(builder);
    double *by_module = unnamed_percents(profile);
    double percent = 0;
    StringId heaviest = 0;
    for (StringId id = 0; id < profile->strings.texts.count; id++) {
        percent += by_module[id];
        heaviest = by_module[id] > by_module[heaviest] ? id : heaviest;
    }
    Text module = profile_text(profile, heaviest);
    if (percent >= UNNAMED_PERCENT_TO_WARN)
        builder_warn(builder, "%.0f%% of the cost is in code without names%s%s. %s.", percent,
                     heaviest ? ", chiefly in " : "", text_base_name(module).start,
                     advice ? advice : advice_for(module));
    free(by_module);
}

void unnamed_review(Builder *builder) {
    unnamed_review_advising(builder, NULL);
}
