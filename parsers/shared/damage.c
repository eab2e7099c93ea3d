#include "parsers/shared/damage.h"

void gap_widen(Gap *gap, Parse *parse) {
    Text line = text_trim(parse->lines.current);
    if (!line.length)
        return;
    /* Figures straight after a row are a broken row, even if no other follows. */
    bool broken_row = !gap->lines && is_digit(text_first(line));
    if (broken_row && parse->lines.unterminated)
        parse_cut_off(parse);
    else if (broken_row)
        parse_skip_line(parse);
    else
        gap_add(gap, parse);
}

static bool starts_remark(Text text) {
    return is_blank(text_first(text)) || text_starts_with(text, "<-") ||
           text_starts_with(text, "<==") || text_starts_with(text, "<<<") ||
           text_starts_with(text, "//") || text_starts_with(text, "# ") ||
           text_starts_with(text, "\xe2\x86\x90"); /* a left arrow */
}

Text damage_final_name(Parse *parse, Text name) {
    if (parse->lines.unterminated)
        builder_note(parse->builder, "The file ends within line %zu, whose name may be cut off.",
                     parse->lines.number);
    for (Text rest = name; rest.length;) {
        Text word = text_take_until(&rest, ' ');
        if (starts_remark(rest))
            return text_before(name, (size_t)(word.start - name.start) + word.length);
    }
    return name;
}

void damage_note_second_run(Parse *parse) {
    builder_warn_incomplete(
        parse->builder,
        "Another report starts near line %zu. Only the first is shown; split the file to "
        "see the other.",
        parse->lines.number);
}

void damage_note_missing_rules(Parse *parse) {
    builder_warn(parse->builder, "Lines of dashes are missing from the call graph. Without them "
                                 "callers cannot be told from callees, so those calls are left "
                                 "out. Open the report as it was written.");
}
