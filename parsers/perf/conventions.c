#include "parsers/perf/conventions.h"

#define UNKNOWN "[unknown]"

const char *perf_event_unit(Text event) {
    if (text_contains(event, "cpu-clock") || text_contains(event, "task-clock"))
        return UNIT_SECONDS;
    if (text_contains(event, "cycles"))
        return "cycles";
    return text_contains(event, "instructions") ? "instructions" : "events";
}

FunctionId perf_unknown_function(Parse *parse, StringId module) {
    Text path = profile_text(builder_profile(parse->builder), module);
    Buffer name = {0};
    buffer_add_string(&name, UNKNOWN);
    if (path.length)
        buffer_printf(&name, " (%.*s)", TEXT_ARGS(text_base_name(path)));
    Function function = symbols_describe(parse->symbols, text_of(UNKNOWN), module);
    function.name = function.symbol = builder_string(parse->builder, buffer_text(&name));
    buffer_free(&name);
    return builder_function(parse->builder, &function);
}

/* Without frame pointers the unwinder stops at once, or follows data into no module at all. */
static bool has_usable_caller(const Profile *profile, StackId stack) {
    StackId caller = profile->stacks.items[stack].parent;
    if (caller == ROOT_STACK)
        return false;
    const Function *function = profile_function_of(profile, profile->stacks.items[caller].frame);
    return !text_is(profile_text(profile, function->name), UNKNOWN);
}

void perf_note_missing_callers(Builder *builder) {
    const Profile *profile = builder_profile(builder);
    ARRAY_EACH (metric, profile->metrics) {
        if (metric->shape != SHAPE_STACKS)
            continue;
        double lacking = 0;
        for (SampleId id = 0; id < metric->self.count; id++)
            if (metric->self.items[id] != ABSENT &&
                !has_usable_caller(profile, profile->samples.items[id].stack))
                lacking += (double)metric->self.items[id];
        if (lacking * 2 > (double)metric->sum) {
            builder_note(builder,
                         "Most stacks of %s (%.0f%%) have no usable caller, so totals are too low; "
                         "record with --call-graph dwarf.",
                         profile_string(profile, metric->name),
                         100 * lacking / (double)metric->sum);
        }
    }
}
