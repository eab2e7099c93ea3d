/* Folded stacks: a line for each stack, as `outer;inner COUNT`. */
#include "model/base/fingerprint_map.h"
#include "parsers/formats/folded/folded_line.h"
#include "parsers/shared/strays.h"
#include "parsers/shared/symbol_location.h"
#include "parsers/shared/task_titles.h"
#include "parsers/shared/unnamed.h"

enum { MICROSECONDS = 1000000, FRACTION_STEPS = 1000000, CONVINCING_STACKS = 3 };

/* The stack that the first `end` bytes of a line make, with the semicolon after them. */
typedef struct {
    size_t end;
    StackId stack;
} Prefix;

/* A line that looks like prose. It is held back until it is known to lie between two stacks. */
typedef struct {
    FoldedLine line;
    size_t number;
} Sentence;

typedef struct {
    Parse *parse;
    MetricId metric; /* NO_ID until a comment or the first stack decides the unit */
    int64_t counts_per_unit;
    bool says_austin;
    bool frames_hold_places; /* those of the current line are `file:function:line` */
    FingerprintMap frames;
    Buffer previous;
    ARRAY(Prefix) prefixes; /* of `previous` */
    Strays strays;
    size_t stacks;
    size_t endings[FOLDED_ENDINGS]; /* how many stacks have each */
    size_t first_grouped_line;
    StackId first_grouped_stack;
    size_t first_doubtful_line;
    bool has_other_text, states_unit;
    ARRAY(Sentence) sentences;
    size_t leading_sentences; /* before the first stack */
    Arena sentence_text;
} Reader;

static void set_unit(Reader *reader, Text name, Text unit, int64_t counts_per_unit) {
    Builder *builder = reader->parse->builder;
    MetricId metric = builder_metric(builder, name, unit, SHAPE_STACKS);
    if (reader->metric != NO_ID && reader->metric != metric)
        builder_warn(builder, "The unit changes within the file; each is a metric of its own. "
                              "Choose one with --metric.");
    reader->metric = metric;
    reader->counts_per_unit = counts_per_unit;
    if (counts_per_unit % builder_metric_at(builder, metric)->per_unit == 0)
        builder_refine_metric(builder, metric, counts_per_unit);
}

static void read_unit(Reader *reader, Text unit) {
    int64_t counts = 1;
    bool is_fraction = text_take_prefix(&unit, "1/");
    if ((is_fraction && (!text_to_digits(text_take_word(&unit), &counts) || !counts)) ||
        !unit.length)
        error_set(reader->parse->error,
                  "line %zu is not a unit; write '# unit: NAME' or '# unit: 1/1000 NAME'",
                  reader->parse->lines.number);
    else
        set_unit(reader, unit, unit, counts);
}

static void read_austin_mode(Reader *reader, Text mode) {
    if (text_is(mode, "wall") || text_is(mode, "cpu"))
        set_unit(reader, mode, text_of(UNIT_SECONDS), MICROSECONDS);
    else if (text_is(mode, "memory"))
        set_unit(reader, mode, text_of(UNIT_BYTES), 1);
    else if (text_is(mode, "full"))
        error_set(reader->parse->error,
                  "Austin's full mode has three figures a line; record without --full");
}

static void read_comment(Reader *reader, Text line) {
    if (text_take_phrase(&line, "# unit:")) {
        reader->states_unit = true;
        read_unit(reader, line);
    } else if (text_take_phrase(&line, "# austin:")) {
        reader->says_austin = true;
    } else if (reader->says_austin && text_take_phrase(&line, "# mode:")) {
        read_austin_mode(reader, line);
    } else {
        return;
    }
    reader->parse->last_setting_line = reader->parse->lines.number;
}

/* Takes a mark such as `_[k]`, which tells flame graphs how to colour a frame. */
static uint32_t take_annotation(Text *name) {
    static const char *const OTHERS[] = {"_[j]", "_[i]", "_[w]", "_[0]", "_[1]"};
    if (text_take_suffix(name, "_[k]"))
        return FUNCTION_KERNEL;
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++)
        text_take_suffix(name, OTHERS[i]);
    return 0;
}

/* `file:function:line`, where the file may hold a drive's colon. */
static bool split_python_frame(Text text, SymbolLocation *location) {
    location->line = 0;
    if (!text_take_suffix(&text, ":-1") && !symbol_take_line(&text, &location->line))
        return false;
    size_t colon = text_find_last_byte(text, ':');
    if (colon == TEXT_NOT_FOUND || text_last(text_before(text, colon)) == ':')
        return false;
    location->file = text_before(text, colon);
    location->name = text_from(text, colon + 1);
    return location->name.length > 0;
}

/* `function (file:line)`: the line is the one that was running, not the function's first. */
static bool split_spy_frame(Text text, SymbolLocation *location) {
    return symbol_split_location(text, location) && location->name.length &&
           text_starts_with(text_from(text, location->name.length), " (");
}

static FrameId add_frame(Reader *reader, Text text) {
    Builder *builder = reader->parse->builder;
    text = text_trim(text);
    uint32_t flags = take_annotation(&text);
    SymbolLocation at;
    bool has_line =
        (reader->frames_hold_places && split_python_frame(text, &at)) || split_spy_frame(text, &at);
    Text name = has_line ? at.name : text;
    Function function =
        symbols_describe(reader->parse->symbols, name.length ? name : text_of("[unknown]"), 0);
    function.flags |= flags;
    if (has_line)
        function.file = builder_string(builder, at.file);
    return builder_frame(builder, builder_function(builder, &function), function.file,
                         has_line ? at.line : function.line);
}

static Fingerprint frame_key(const Reader *reader, Text text) {
    return hash_fingerprint(text, text_before(text_of(":"), reader->frames_hold_places));
}

static FrameId find_frame(Reader *reader, Text text) {
    Fingerprint key = frame_key(reader, text);
    FrameId frame = fingerprint_map_get(&reader->frames, key);
    if (frame == NO_ID) {
        frame = add_frame(reader, text);
        fingerprint_map_set(&reader->frames, key, frame);
    }
    return frame;
}

/* Neighbouring lines mostly start alike, and comparing is cheaper than looking frames up. */
static Prefix keep_shared_prefix(Reader *reader, Text stack) {
    Prefix shared = {0, ROOT_STACK};
    size_t kept = 0;
    for (; kept < reader->prefixes.count; kept++) {
        Prefix next = reader->prefixes.items[kept];
        if (next.end > stack.length ||
            memcmp(stack.start + shared.end, reader->previous.bytes + shared.end,
                   next.end - shared.end) != 0)
            break;
        shared = next;
    }
    reader->prefixes.count = kept;
    buffer_truncate(&reader->previous, shared.end);
    buffer_add(&reader->previous, text_from(stack, shared.end));
    return shared;
}

static StackId find_stack(Reader *reader, Text text) {
    Prefix prefix = keep_shared_prefix(reader, text);
    while (prefix.end < text.length) {
        Text rest = text_from(text, prefix.end);
        Text frame = text_before(rest, text_find_byte(rest, ';'));
        prefix.end += frame.length + 1;
        if (frame.length)
            prefix.stack =
                builder_stack(reader->parse->builder, prefix.stack, find_frame(reader, frame));
        if (prefix.end <= text.length)
            ARRAY_PUSH(reader->prefixes, prefix);
    }
    return prefix.stack;
}

static int64_t cost_of(Reader *reader, const FoldedLine *line) {
    Builder *builder = reader->parse->builder;
    int64_t per_unit = builder_metric_at(builder, reader->metric)->per_unit;
    int64_t cost = 0;
    if (line->is_whole && per_unit % reader->counts_per_unit == 0 &&
        !__builtin_mul_overflow(line->count, per_unit / reader->counts_per_unit, &cost))
        return cost;
    if (per_unit < FRACTION_STEPS && line->amount != floor(line->amount))
        builder_refine_metric(builder, reader->metric, per_unit * FRACTION_STEPS);
    return builder_amount(builder, reader->metric, line->amount / (double)reader->counts_per_unit);
}

static void use_default_unit(Reader *reader, bool is_austin) {
    set_unit(reader, text_of("samples"), text_of("samples"), 1);
    if (is_austin)
        builder_warn(reader->parse->builder,
                     "Austin's '# mode:' line is missing, so what is shown as samples may be "
                     "microseconds or bytes. Save its whole output.");
}

/* Austin's and Python's thread frames are removed from the stack. Other samplers' are kept. */
static TaskId take_task(Reader *reader, Text *stack) {
    Builder *builder = reader->parse->builder;
    Task task = task_named(0);
    Text name = folded_take_austin_thread(stack, &task.pid, &task.tid);
    if (reader->metric == NO_ID)
        use_default_unit(reader, reader->says_austin || name.length);
    name = name.length ? name : folded_take_python_thread(stack, &task.tid);
    if (reader->frames_hold_places != (reader->says_austin || name.length)) {
        reader->frames_hold_places = !reader->frames_hold_places;
        reader->prefixes.count = 0;
    }
    if (name.length) {
        task.name = builder_string(builder, name);
        task.flags = TASK_NAME_HOLDS_IDS;
        return builder_task(builder, &task);
    }
    for (Text rest = *stack; task.tid == ABSENT && rest.length;) {
        Text title = text_take_until(&rest, ';');
        if (!task_read_title(builder, title, &task))
            break;
        task.name = task.bare_name ? task.bare_name : builder_string(builder, title);
    }
    return task.name ? builder_task(builder, &task) : 0;
}

static void add_stack(Reader *reader, FoldedLine *line) {
    Builder *builder = reader->parse->builder;
    reader->stacks++;
    FoldedEnding ending = folded_ending(line);
    TaskId task = take_task(reader, &line->stack);
    StackId stack = find_stack(reader, line->stack);
    if (!reader->endings[ending]++ && ending == ENDS_IN_GROUPS) {
        reader->first_grouped_line = reader->parse->lines.number;
        reader->first_grouped_stack = stack;
    }
    SampleId sample = builder_sample(builder, stack, task);
    builder_add_cost(builder, sample, reader->metric, cost_of(reader, line));
}

static void doubt_line(Reader *reader, size_t number) {
    if (!reader->first_doubtful_line)
        reader->first_doubtful_line = number;
}

static void read_stack(Reader *reader, FoldedLine *line) {
    const Lines *lines = &reader->parse->lines;
    parse_doubt_last_count(reader->parse);
    bool could_be_prose = folded_could_be_prose(line);
    if (could_be_prose && !reader->states_unit && folded_reads_as_sentence(line)) {
        line->stack.start = arena_copy(&reader->sentence_text, line->stack);
        ARRAY_PUSH(reader->sentences, (Sentence){*line, lines->number});
        reader->leading_sentences += !reader->stacks;
        return;
    }
    for (size_t i = reader->leading_sentences; i < reader->sentences.count; i++) {
        doubt_line(reader, reader->sentences.items[i].number);
        add_stack(reader, &reader->sentences.items[i].line);
    }
    reader->sentences.count = reader->leading_sentences;
    strays_settle(&reader->strays, reader->parse);
    if (could_be_prose || !line->stack.length)
        doubt_line(reader, lines->number);
    add_stack(reader, line);
}

/* A prose-like line before or after the stacks counts as a stack only if its first frame occurs in
 * them, or if there are no other stacks. */
static void settle_outer_sentences(Reader *reader) {
    bool has_stacks = reader->stacks > 0;
    size_t left_out = 0;
    size_t first = 0;
    ARRAY_EACH (sentence, reader->sentences) {
        Fingerprint frame = frame_key(reader, folded_root(&sentence->line));
        if (!has_stacks || fingerprint_map_get(&reader->frames, frame) != NO_ID)
            add_stack(reader, &sentence->line);
        else if (!left_out++)
            first = sentence->number;
    }
    if (left_out)
        builder_note(reader->parse->builder,
                     "Lines that end in a number but read as text around the stacks were left out: "
                     "%zu, from line %zu.",
                     left_out, first);
}

static void read_other_text(Reader *reader, Text line) {
    reader->has_other_text = true;
    strays_add(&reader->strays, reader->parse);
    bool has_frames = text_find_byte(line, ';') != TEXT_NOT_FOUND;
    if (reader->parse->lines.unterminated)
        parse_cut_off(reader->parse);
    else if (reader->stacks && has_frames)
        strays_settle(&reader->strays, reader->parse); /* a stack without its count */
    else if (has_frames && is_digit(text_last(line)) && !text_contains(line, "; "))
        parse_skip_line(reader->parse); /* with a count such as 1,234 */
}

/* A number in the middle of a stack is no count. */
static bool ends_in_a_caller(const Profile *profile, StackId stack) {
    const Stack *stacks = profile->stacks.items;
    for (StackId id = 1; id < profile->stacks.count; id++)
        if (stacks[id].parent && stacks[stacks[id].parent].frame == stacks[stack].frame)
            return true;
    return false;
}

static void doubt_counts(const Reader *reader) {
    Builder *builder = reader->parse->builder;
    const size_t *endings = reader->endings;
    size_t two = endings[ENDS_IN_GROUPS] + endings[ENDS_IN_TWO_NUMBERS];
    /* One line may have lost its second count to a cut. */
    if (two + 1 >= reader->stacks && two * 2 > reader->stacks)
        error_set(reader->parse->error,
                  "its lines end in two counts, as in a differential file, or in one with a space "
                  "in it; open the original files, or add --format folded if names end in numbers");
    else if (endings[ENDS_IN_GROUPS] == two && two && !endings[ENDS_IN_LONG_COUNT] &&
             !reader->states_unit &&
             !ends_in_a_caller(builder_profile(builder), reader->first_grouped_stack))
        builder_warn(builder,
                     "Line %zu ends in two numbers, and the first was read as part of a name. If "
                     "they are one count, remove the space; if not, add --format folded.",
                     reader->first_grouped_line);
}

static void report_doubts(const Reader *reader) {
    if (!reader->parse->format_was_named)
        doubt_counts(reader);
    if (reader->has_other_text && reader->first_doubtful_line)
        builder_note(reader->parse->builder,
                     "Line %zu was read as a stack, but may belong to the text around the stacks.",
                     reader->first_doubtful_line);
}

static void parse_folded(Parse *parse) {
    Reader reader = {.parse = parse, .metric = NO_ID};
    for (Text line; lines_next(&parse->lines, &line);) {
        line = text_trim_start(line);
        FoldedLine folded;
        if (folded_is_comment(line))
            read_comment(&reader, line);
        else if (folded_split_line(line, &folded))
            read_stack(&reader, &folded);
        else if (line.length)
            read_other_text(&reader, line);
    }
    settle_outer_sentences(&reader);
    report_doubts(&reader);
    ARRAY_FREE(reader.sentences);
    arena_free(&reader.sentence_text);
    fingerprint_map_free(&reader.frames);
    buffer_free(&reader.previous);
    ARRAY_FREE(reader.prefixes);
}

/* Sentences seldom start alike up to a semicolon, and stacks nearly always do. */
static bool branches_from(const FoldedLine *line, Text root) {
    return root.length && root.length < line->stack.length && text_equal(folded_root(line), root);
}

static Score probe_folded(const Preview *preview) {
    size_t deep = 0;    /* stacks of several frames */
    size_t shallow = 0; /* of one */
    size_t others = 0;
    bool has_unit = false;
    Text last_root = {0};
    for (Text rest = preview->lines; rest.length;) {
        Text line = text_trim_start(text_take_until(&rest, '\n'));
        FoldedLine folded = {0};
        if (text_starts_with_phrase(line, "# austin:"))
            return SCORE_CERTAIN;
        if (!line.length || folded_is_comment(line))
            has_unit |= text_starts_with_phrase(line, "# unit:");
        else if (!folded_split_line(line, &folded))
            others++;
        else if (folded_could_be_prose(&folded) && !branches_from(&folded, last_root))
            others += !has_unit;
        else if (text_find_byte(folded.stack, ';') != TEXT_NOT_FOUND)
            deep++;
        else
            shallow += folded.stack.length && !is_digit(text_first(folded.stack));
        last_root = folded_root(&folded);
    }
    if ((deep >= CONVINCING_STACKS || has_unit) && deep + shallow > others)
        return SCORE_LIKELY;
    bool plausible = deep >= CONVINCING_STACKS || (deep && others <= 2 * (deep + shallow)) ||
                     ((shallow || has_unit) && !others);
    return plausible ? SCORE_POSSIBLE : SCORE_NONE;
}

static bool starts_stack(Text line) {
    return !folded_is_comment(line) && folded_split_line(line, &(FoldedLine){0});
}

static Score score_line(Text line) {
    FoldedLine folded;
    line = text_trim_start(line);
    if (folded_is_comment(line))
        return text_starts_with_phrase(line, "# unit:") ? SCORE_CERTAIN : SCORE_NONE;
    if (!folded_split_line(line, &folded) || !folded.stack.length || folded_could_be_prose(&folded))
        return SCORE_NONE;
    return text_contains(folded.stack, ";") ? SCORE_CERTAIN : SCORE_POSSIBLE;
}

const Format FOLDED_FORMAT = {
    .name = "folded",
    .description = "folded stacks, as flame graph tools read them",
    .recording = "py-spy record --format raw -o out.folded -- python app.py",
    .probe = probe_folded,
    .parse = parse_folded,
    .starts_record = starts_stack,
    .score_line = score_line,
    .review = unnamed_review,
};
