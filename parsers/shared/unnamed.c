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

void unnamed_review_advising(Builder *builder, const char *advice) {
    const Profile *profile = builder_profile(builder);
    const Metric *metric = &profile->metrics.items[profile->default_metric];
    bool *unnamed = NEW(bool, profile->functions.count);
    bool has_any = false;
    for (FunctionId id = 0; id < profile->functions.count; id++)
        has_any |= unnamed[id] =
            is_unnamed(profile_text(profile, profile->functions.items[id].name));
    double *by_module = NEW(double, profile->strings.texts.count);
    double sum = 0;
    StringId heaviest = 0;
    for (SampleId id = 0; has_any && id < metric->self.count; id++) {
        FrameId frame = profile_sample_frame(profile, id);
        if (frame == NO_ID || !unnamed[profile->frames.items[frame].function] ||
            metric->self.items[id] <= 0)
            continue;
        StringId module = profile_function_of(profile, frame)->module;
        sum += (double)metric->self.items[id];
        by_module[module] += (double)metric->self.items[id];
        heaviest = by_module[module] > by_module[heaviest] ? module : heaviest;
    }
    double percent = 100 * sum / fmax((double)metric_total(metric), (double)metric->magnitude);
    Text module = profile_text(profile, heaviest);
    if (percent >= UNNAMED_PERCENT_TO_WARN)
        builder_warn(builder, "%.0f%% of the cost is in code without names%s%s. %s.", percent,
                     heaviest ? ", chiefly in " : "", text_base_name(module).start,
                     advice ? advice : advice_for(module));
    free(by_module);
    free(unnamed);
}

void unnamed_review(Builder *builder) {
    unnamed_review_advising(builder, NULL);
}
