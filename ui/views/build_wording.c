/* What a build, its rows and its counts are called, in every view. */
#include "ui/views/build.h"

typedef struct {
    const char *metric, *title, *after_total;
} RecordedCost;

static const RecordedCost *recorded_cost(const Summary *summary) {
    static const RecordedCost COSTS[] = {{METRIC_WALL, "Wall", " summed"},
                                         {METRIC_WAITING, "Waiting", " waiting"},
                                         {METRIC_CPU, "CPU", " CPU"}};
    size_t index = 0;
    while (index + 1 < COUNT_OF(COSTS) && strcmp(COSTS[index].metric, summary->metric) != 0)
        index++;
    return &COSTS[index];
}

static void describe_build(const Summary *summary, const char *separator, Buffer *out) {
    bool in_part = summary->selects_samples && summary->kept.percent > 0;
    double scale = in_part ? 100 / summary->kept.percent : 1;
    bool of_steps = summary->build == BUILD_STEPS;
    bool is_recording = summary->profile->processes.count > 0;
    size_t count = is_recording ? summary->overview.processes : summary->overview.units;
    const char *noun = of_steps ? "step" : "unit";
    buffer_printf(out, "%s %s%s%s", number_in_full(exactly((double)count)).text,
                  is_recording ? "compile" : noun, PLURAL(count), separator);
    if (in_part)
        buffer_printf(out, "%s of ", number_amount(summary->kept, summary->unit).text);
    buffer_add_string(out, number_amount(exactly(summary->total), summary->unit).text);
    if (is_recording)
        buffer_add_string(out, " CPU");
    else if (of_steps && strcmp(summary->unit, UNIT_SECONDS) != 0)
        buffer_printf(out, " %s", summary->unit);
    else if (of_steps)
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

static void describe_recording(const Summary *summary, const char *separator, Buffer *out) {
    if (summary->wall > 0)
        buffer_printf(out, "%s wall%s", number_amount(exactly(summary->wall), UNIT_SECONDS).text,
                      separator);
    if (summary->selects_samples)
        buffer_printf(out, "%s of ", number_amount(summary->kept, summary->unit).text);
    size_t count = summary->overview.processes;
    buffer_printf(out, "%s%s%s%s process%s",
                  number_amount(exactly(summary->total), summary->unit).text,
                  recorded_cost(summary)->after_total, separator,
                  number_in_full(exactly((double)count)).text, count == 1 ? "" : "es");
}

/* NULL if recordings of several were added together. */
static const char *only_command(const Profile *profile) {
    const char *command = NULL;
    size_t count = 0;
    ARRAY_EACH (fact, profile->facts)
        if (text_is(profile_text(profile, fact->name), "command") && !count++)
            command = profile_string(profile, fact->value);
    return count == 1 ? command : NULL;
}

static void reword_for_recording(Wording *wording, const Summary *summary) {
    static const Definition DEFINITIONS[] = {
        {"CPU", "time on a core; in the timeline, with all that the step started"},
        {"Waiting", "time spent ready to run, without a core"},
        {"Wall", "how long the step ran; outside the timeline, less its child steps"},
        {"Share", "its part of the build's wall time, which parallel steps divide"},
        {"Memory", "the peak of its largest process, never a sum"},
        {"Front Back", "its compiler's time before and after it starts to optimise"},
        {"Self Total", "a step's own cost, and that plus the steps that it started"},
    };
    wording->cost_title = recorded_cost(summary)->title;
    wording->after_total = recorded_cost(summary)->after_total;
    wording->definitions = DEFINITIONS;
    wording->definition_count = COUNT_OF(DEFINITIONS);
    wording->describe_profile = describe_recording;
}

static const char *name_column(BuildKind kind, Group group) {
    if (group == GROUP_FUNCTION)
        return build_has_steps(kind) ? "Step" : "Event";
    return build_has_steps(kind) && group == GROUP_PHASE ? "Kind" : NULL;
}

static const char *about_tab(BuildKind kind, Group group) {
    static const char *const ABOUT[GROUP_COUNT] = {
        [GROUP_UNIT] = "The time to compile each source file.",
        [GROUP_HEADER] = "The time to parse each header, in all units, and what includes it.",
        [GROUP_INCLUDE] = "What removing each #include line would save.",
        [GROUP_TEMPLATE] = "The time to instantiate each template, and the lines that caused it.",
        [GROUP_INSTANCE] = "The time to instantiate each template with each set of arguments.",
        [GROUP_OPTIMISED] = "The time to optimise each function and to generate its code.",
        [GROUP_TARGET] = "The build's time, by the program or library that it went into.",
        [GROUP_PROGRAM] = "The build's time, by the program that ran.",
        [GROUP_FUNCTION] = "The time of each command of the build.",
    };
    if (group_is_of_phases(group))
        return build_has_steps(kind) ? "The build's time, by kind of step."
                                     : "The compiler's time, by phase and by pass.";
    return ABOUT[group] ? ABOUT[group] : "The build's time, by directory.";
}

void build_reword(Wording *wording, const Settings *settings, const Summary *summary) {
    static const Definition DEFINITIONS[] = {
        {"Self", "time in the row's own work"},
        {"Total", "self plus what it includes or instantiates"},
        {"Parsed Count", "how often that happened"},
        {"Rebuild", "the time of this build's units that read the header"},
    };
    static const Definition OF_INCLUDES[] = {
        {"Saves", "the time of the headers that only this line leads to"},
        {"Parse Inst.", "its two parts: parsing, and instantiating templates"},
        {"Units", "how many have the line"},
    };
    Group group = settings->query.group;
    *wording = (Wording){
        .name_column = name_column(summary->build, group),
        .count_title = group == GROUP_HEADER ? "Parsed" : "Count",
        .count_word = group == GROUP_HEADER ? "parsed" : "count",
        .count_noun = "time",
        .per_count = " each",
        .after_total = summary->build == BUILD_STEPS ? " summed" : NULL,
        .about_tab = about_tab(summary->build, group),
        .definitions = DEFINITIONS,
        .definition_count = COUNT_OF(DEFINITIONS),
        .describe_profile = describe_build,
    };
    if (summary->profile->processes.count && !summary->base_runs)
        wording->title = only_command(summary->profile);
    if (group == GROUP_INCLUDE) {
        wording->definitions = OF_INCLUDES;
        wording->definition_count = COUNT_OF(OF_INCLUDES);
    }
    if (summary->build == BUILD_PROCESSES)
        reword_for_recording(wording, summary);
    if (settings->view == settings->views->home && group == GROUP_FUNCTION)
        wording->advice = "For an overview of the build, add --view build.";
}
