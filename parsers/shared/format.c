#include "parsers/shared/format.h"

void parse_describe_as(Parse *parse, const Format *format) {
    Profile *profile = builder_profile(parse->builder);
    profile->format = format->name;
    profile->advice = format->advice;
    profile->names_commands = format->names_commands;
    profile->lines_advice = format->lines_advice;
}

void parse_skip_line(Parse *parse) {
    if (!parse->skipped_lines++)
        parse->first_skipped_line = parse->lines.number;
}

void parse_keep_line(Parse *parse, FunctionId function) {
    builder_excerpt(parse->builder, function, parse->lines.number, parse->lines.current);
}

void parse_cut_off(Parse *parse) {
    parse->cut_off = true;
}

void parse_add_timed(Parse *parse, TimedCost entry) {
    Builder *builder = parse->builder;
    builder_add_cost(builder, entry.sample, entry.metric, entry.cost);
    if (entry.time == ABSENT)
        return;
    int64_t end = builder_sum(builder, entry.time, entry.kind == TIMED_INSTANT ? 0 : entry.cost);
    builder_task_ran(builder, builder_profile(builder)->samples.items[entry.sample].task,
                     (Period){entry.time, end});
    if (parse->options.keep_times)
        builder_log_time(builder, entry);
}

void parse_doubt_last_count(Parse *parse) {
    if (parse->lines.unterminated)
        builder_note(parse->builder,
                     "The last line has no line end, so its count may be cut short.");
}
