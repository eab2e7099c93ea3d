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
