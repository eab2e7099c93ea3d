#include "ui/content/stages.h"

#include "ui/text/numbers.h"

enum { MOST_STAGES = 4 };

/* The longest that is not among the first `count` of `taken`; NO_ID if none has 1% of the time. */
static SampleId next_stage(const Metric *stages, const SampleId *taken, size_t count) {
    SampleId longest = NO_ID;
    int64_t most = metric_total(stages) / 100;
    for (SampleId sample = 0; sample < stages->self.count; sample++) {
        bool is_taken = false;
        for (size_t i = 0; i < count; i++)
            is_taken |= taken[i] == sample;
        if (!is_taken && stages->self.items[sample] > most) {
            longest = sample;
            most = stages->self.items[sample];
        }
    }
    return longest;
}

void describe_stages(const Summary *summary, const char *separator, Buffer *out) {
    const Profile *profile = summary->profile;
    MetricId id = profile_find_metric(profile, text_of(METRIC_STAGES));
    if (id == NO_ID || strcmp(summary->metric, METRIC_STAGES) == 0 || summary->base_runs)
        return;
    const Metric *stages = &profile->metrics.items[id];
    if (stages->shape != SHAPE_FLAT)
        return;
    const char *unit = profile_string(profile, stages->unit);
    SampleId taken[MOST_STAGES];
    for (size_t i = 0; i < MOST_STAGES && (taken[i] = next_stage(stages, taken, i)) != NO_ID; i++) {
        const Function *stage =
            profile_function_of(profile, profile_sample_frame(profile, taken[i]));
        buffer_printf(out, "%s%s %s",
                      i ? separator : "Stages: ", profile_string(profile, stage->name),
                      number_amount(figure_of(stages, stages->self.items[taken[i]]), unit).text);
        if (!i)
            buffer_printf(out, " of %s",
                          number_amount(figure_of(stages, metric_total(stages)), unit).text);
    }
}
