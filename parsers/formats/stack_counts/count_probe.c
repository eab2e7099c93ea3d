/* Tells stacks with counts from other text, by what stands above a count. */
#include "parsers/formats/stack_counts/count_lines.h"

typedef struct {
    /* Since the last line of another kind. */
    size_t frames, addressed_frames, dtrace_frames;
    size_t indent; /* of the last frame */
    bool has_owner;

    size_t lines, lines_in_stacks;
    size_t marked_stacks; /* with an owner, addresses or DTrace's modules */
    size_t plain_stacks;  /* with nothing but their indentation to show it */
    bool has_heading, in_entry;
} Evidence;

static void end_run(Evidence *seen) {
    seen->frames = seen->addressed_frames = seen->dtrace_frames = 0;
    seen->has_owner = false;
}

/* perf script has addresses too, but its number, a period, stands above them. */
static void weigh_count(Evidence *seen, size_t indent, bool ends_paragraph) {
    bool is_marked = (seen->frames && (seen->has_owner || seen->has_heading)) ||
                     seen->dtrace_frames || (seen->addressed_frames > 1 && ends_paragraph);
    bool is_plain = seen->frames > 1 && ends_paragraph && seen->indent && indent > seen->indent;
    seen->marked_stacks += is_marked;
    seen->plain_stacks += is_plain && !is_marked;
    seen->lines_in_stacks += is_marked || is_plain ? seen->frames + seen->has_owner + 1 : 0;
    end_run(seen);
}

static void weigh_line(Evidence *seen, Text line, size_t indent) {
    Text symbol = line;
    bool is_addressed = count_is_address(text_take_word(&symbol)) && symbol.length;
    symbol = is_addressed ? symbol : line;
    bool is_dtraces = text_contains(line, "`") && count_is_dtrace_frame(line);
    bool is_symbol = !text_contains(symbol, " ") || text_contains(symbol, "::") ||
                     text_contains(symbol, "+0x") || text_first(symbol) == '[';
    if (count_read_owner(line, &(CountOwner){0})) {
        seen->has_owner = true;
    } else if (is_dtraces || (is_symbol && !count_is_other_text(line))) {
        seen->frames++;
        seen->addressed_frames += is_addressed;
        seen->dtrace_frames += is_dtraces;
        seen->indent = indent;
    } else {
        end_run(seen);
    }
    seen->has_heading |= count_read_heading(line) != NULL;
}

/* A stack or two could be chance, in a file that is mostly something else. */
static Score judge(const Evidence *seen) {
    enum { SURE_STACKS = 3 };
    bool is_mostly_stacks = 2 * seen->lines_in_stacks > seen->lines;
    if (seen->marked_stacks >= SURE_STACKS ||
        (seen->marked_stacks && (is_mostly_stacks || seen->has_heading)))
        return SCORE_CERTAIN;
    if (seen->plain_stacks && is_mostly_stacks)
        return SCORE_LIKELY;
    return seen->marked_stacks || seen->plain_stacks > 1 || seen->in_entry ? SCORE_POSSIBLE
                                                                           : SCORE_NONE;
}

Score count_probe(const Preview *preview) {
    Evidence seen = {0};
    for (Text rest = preview->lines; rest.length;) {
        Text whole = text_take_until(&rest, '\n');
        text_take_prefix(&whole, "^C");
        Text line = text_trim_start(whole);
        Text part;
        seen.lines += line.length > 0;
        if (seen.in_entry && line.length && strchr(",]", text_first(line)) &&
            count_take_map_value(&line, &part))
            return SCORE_CERTAIN;
        if (count_take_map(&line, &part))
            seen.in_entry = !line.length || text_last(line) == ',';
        else if (text_to_digits(line, &(int64_t){0}))
            weigh_count(&seen, whole.length - line.length,
                        !rest.length || text_first(rest) == '\n');
        else if (line.length)
            weigh_line(&seen, line, whole.length - line.length);
    }
    return judge(&seen);
}
