/* Tells stacks with counts from other text, by what stands above a count. */
#include "parsers/formats/stack_counts/count_lines.h"

typedef struct {
    Text above;    /* the last line that was not blank */
    size_t run;    /* of lines like frames, up to that one */
    size_t indent; /* of those */
    size_t stacks; /* with nothing but their shape to show it */
    bool has_heading, in_entry;
} Evidence;

/* As `stackcount -v` prints it. perf script has its count, a period, above such lines. */
static bool is_addressed_frame(Text line) {
    enum { FEWEST_DIGITS = 6 };
    Text address = text_take_word(&line);
    return address.length >= FEWEST_DIGITS && text_to_hex(address, &(uint64_t){0}) && line.length;
}

static Score score_count(Evidence *seen, size_t indent, Text next) {
    bool is_indented = indent > seen->indent && seen->indent;
    bool ends_record = !text_take_until(&next, '\n').length;
    bool has_owner = count_read_owner(seen->above, &(CountOwner){0});
    if (has_owner && (is_indented || text_first(seen->above) == '-'))
        return SCORE_CERTAIN;
    if (!seen->run)
        return SCORE_NONE;
    if (seen->has_heading ||
        (text_contains(seen->above, "`") && count_is_dtrace_frame(seen->above)))
        return SCORE_CERTAIN;
    if (ends_record && is_addressed_frame(seen->above))
        return SCORE_CERTAIN;
    seen->stacks += ends_record && (has_owner || (is_indented && seen->run > 1));
    return seen->stacks > 1 ? SCORE_LIKELY : seen->stacks ? SCORE_POSSIBLE : SCORE_NONE;
}

Score count_probe(const Preview *preview) {
    Evidence seen = {0};
    Score score = SCORE_NONE;
    for (Text rest = preview->lines; rest.length && score < SCORE_CERTAIN;) {
        Text whole = text_take_until(&rest, '\n');
        Text line = text_trim_start(whole);
        size_t indent = whole.length - line.length;
        Text part;
        if (!line.length)
            continue;
        if (text_to_digits(line, &(int64_t){0})) {
            Score here = score_count(&seen, indent, rest);
            score = MAX(score, here);
            seen.run = 0;
            seen.above = text_of("");
            continue;
        }
        if (seen.in_entry && strchr(",]", text_first(line)) && count_take_map_value(&line, &part))
            return SCORE_CERTAIN;
        if (count_take_map(&line, &part)) {
            seen.in_entry = !line.length || text_last(line) == ',';
            score = MAX(score, seen.in_entry ? SCORE_POSSIBLE : SCORE_NONE);
        }
        seen.has_heading |= count_read_heading(line) != NULL;
        seen.run = indent == seen.indent ? seen.run + 1 : 1;
        seen.indent = indent;
        seen.above = line;
    }
    return score;
}
