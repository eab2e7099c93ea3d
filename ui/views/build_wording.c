/* What a build, its rows and its counts are called, in every view. */
#include "ui/views/build.h"

static void describe_build(const Summary *summary, const char *separator, Buffer *out) {
    bool in_part = summary->selects_samples && summary->kept.percent > 0;
    double scale = in_part ? 100 / summary->kept.percent : 1;
    bool of_steps = summary->build == BUILD_STEPS;
    buffer_printf(out, "%s %s%s%s", number_in_full(exactly((double)summary->overview.units)).text,
                  of_steps ? "step" : "unit", PLURAL(summary->overview.units), separator);
    if (in_part)
        buffer_printf(out, "%s of ", number_amount(summary->kept, summary->unit).text);
    buffer_add_string(out, number_amount(exactly(summary->total), summary->unit).text);
    if (of_steps)
        buffer_add_string(out, " summed");
    else if (summary->build == BUILD_PASSES)
        buffer_printf(
            out, " %s%s", summary->metric,
            summary->overview.units > 1 && strcmp(summary->metric, "wall") == 0 ? ", summed" : "");
    if (summary->wall > 0)
        buffer_printf(out, "%slast build %s wall", separator,
                      number_amount(exactly(summary->wall), UNIT_SECONDS).text);
    if (figure_known(summary->overview.front_end))
        buffer_printf(out, "%sfront end %.0f%%", separator,
                      summary->overview.front_end.percent * scale);
    if (figure_known(summary->overview.back_end))
        buffer_printf(out, "%sback end %.0f%%", separator,
                      summary->overview.back_end.percent * scale);
}

static const char *name_column(BuildKind kind, Group group) {
    if (group == GROUP_FUNCTION)
        return kind == BUILD_STEPS ? "Step" : "Event";
    return kind == BUILD_STEPS && group == GROUP_PHASE ? "Kind" : NULL;
}

void build_reword(Wording *wording, const Settings *settings, const Summary *summary) {
    static const Definition DEFINITIONS[] = {
        {"Self", "time in the row's own work"},
        {"Total", "self plus what it includes or instantiates"},
        {"Parsed Count", "how often that happened"},
    };
    Group group = settings->query.group;
    *wording = (Wording){
        .name_column = name_column(summary->build, group),
        .count_title = group == GROUP_HEADER ? "Parsed" : "Count",
        .count_word = group == GROUP_HEADER ? "parsed" : "count",
        .count_noun = "time",
        .per_count = " each",
        .after_total = summary->build == BUILD_STEPS ? " summed" : NULL,
        .definitions = DEFINITIONS,
        .definition_count = COUNT_OF(DEFINITIONS),
        .describe_profile = describe_build,
    };
    if (settings->view == settings->views->home && group == GROUP_FUNCTION)
        wording->advice = "For an overview of the build, add --view build.";
}
