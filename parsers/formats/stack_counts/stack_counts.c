/* Stacks as bcc, bpftrace and DTrace print them: a frame on each line, the innermost first, and
 * then a count. Only the count tells that the lines above it were frames. */
#include "model/profile/limits.h"
#include "parsers/formats/stack_counts/count_lines.h"
#include "parsers/shared/strays.h"
#include "parsers/shared/unnamed.h"

typedef struct {
    StringId text; /* in the reader's own pool */
    uint32_t indent;
    uint32_t blanks_after;
} PendingLine;

/* An entry of a map that has no stack. It counts if other entries of the map have one. */
typedef struct {
    StringId map, keys;
    int64_t count;
} BareEntry;

/* How surely some lines above a number are a stack. Text around a profile can look like one of the
 * lesser kinds, so only the best kind that a file has counts. */
typedef enum { STACK_BARE, STACK_INDENTED, STACK_MARKED } StackKind;

typedef struct {
    const CountHeading *heading;
    int64_t count;
    StackId stack;
    TaskId task;
} CountedStack;

typedef struct {
    Parse *parse;
    ARRAY(CountedStack) unmarked; /* of the best kind so far */
    StackKind best_kind;
    StringPool texts;
    ARRAY(FrameId) frames; /* by text, or NO_ID */
    ARRAY(PendingLine) pending;
    size_t first_pending_line;
    const CountHeading *heading;
    Task owner;
    bool has_owner;
    Strays strays;

    /* In an entry of a bpftrace map. */
    StringId map; /* or 0 */
    Buffer keys;
    size_t second_stack; /* where it starts among the pending lines, or 0 */
    ARRAY(BareEntry) bare_entries;
} Reader;

static const CountHeading NO_HEADING = {"count", "counts", 1, false};

static Text pending_text(const Reader *reader, size_t index) {
    return string_pool_text(&reader->texts, reader->pending.items[index].text);
}

static void forget_record(Reader *reader) {
    reader->pending.count = reader->second_stack = 0;
    reader->has_owner = false;
    reader->map = 0;
}

/* Records that `count` of the pending lines were not frames. */
static void count_strays(Reader *reader, size_t count) {
    if (!count || !reader->strays.after_record)
        return;
    if (!reader->strays.gap.lines)
        reader->strays.gap.first_line = reader->first_pending_line;
    reader->strays.gap.lines += count;
}

static void abandon_record(Reader *reader) {
    count_strays(reader, reader->pending.count + (reader->map != 0));
    forget_record(reader);
}

static void add_pending(Reader *reader, Text line, size_t indent) {
    /* More lines than the deepest stack, without a count, cannot be a stack. */
    if (reader->pending.count > LIMIT_STACK_DEPTH)
        abandon_record(reader);
    if (!reader->pending.count && !reader->map)
        reader->first_pending_line = reader->parse->lines.number;
    ARRAY_PUSH(reader->pending,
               (PendingLine){string_pool_intern(&reader->texts, line), (uint32_t)indent, 0});
}

static StackId extend(Reader *reader, StackId stack, size_t from, size_t to) {
    ARRAY_FILL_TO(reader->frames, reader->texts.texts.count, NO_ID);
    for (size_t i = to; i-- > from;) {
        FrameId *frame = &reader->frames.items[reader->pending.items[i].text];
        if (*frame == NO_ID)
            *frame = count_frame(reader->parse, pending_text(reader, i));
        stack = builder_stack(reader->parse->builder, stack, *frame);
    }
    return stack;
}

static void add_count(Builder *builder, StackId stack, TaskId task, MetricId metric,
                      int64_t count) {
    if (stack == ROOT_STACK)
        stack = builder_named_stack(builder, text_of("(no stack)"));
    builder_add_cost(builder, builder_sample(builder, stack, task), metric, count);
}

/* A runtime's DTrace helper names frames in its own way. A key is indented less than frames. */
static bool is_helpers_frame(Text line, uint32_t indent, uint32_t frames_indent) {
    return (indent >= frames_indent && frames_indent > 1) || text_contains(line, "(") ||
           text_contains(line, "/") || text_starts_with(line, "<<") || text_is(line, "Interpreter");
}

static bool is_no_frame(Text line, uint32_t indent) {
    return is_digit(text_first(line))
               ? text_to_digits(line, &(int64_t){0}) || count_is_other_text(line)
               : !indent && count_is_other_text(line);
}

/* The first of the pending lines that DTrace printed as frames, or their count if it did not. It
 * puts blank lines between two stacks of one count. */
static size_t find_dtrace_frames(const Reader *reader) {
    const PendingLine *lines = reader->pending.items;
    size_t count = reader->pending.count;
    size_t first = count;
    if (!count || (!text_contains(pending_text(reader, count - 1), "`") &&
                   !text_starts_with(pending_text(reader, count - 1), "0x")))
        return count;
    for (size_t i = count; i-- > 0 && !is_no_frame(pending_text(reader, i), lines[i].indent);)
        first = count_is_dtrace_frame(pending_text(reader, i)) ? i : first;
    while (first && first < count && !is_no_frame(pending_text(reader, first - 1), 0) &&
           is_helpers_frame(pending_text(reader, first - 1), lines[first - 1].indent,
                            lines[first].indent))
        first--;
    return first;
}

/* Text above the stack is less indented, is set off by more blank lines than the count is, or reads
 * as prose. */
static size_t find_frames(const Reader *reader) {
    const PendingLine *lines = reader->pending.items;
    size_t count = reader->pending.count;
    size_t first = count;
    while (first && lines[first - 1].indent >= lines[count - 1].indent &&
           lines[first - 1].blanks_after <= lines[count - 1].blanks_after &&
           !is_no_frame(pending_text(reader, first - 1), lines[first - 1].indent))
        first--;
    return first;
}

static void add_stack(Builder *builder, CountedStack counted) {
    const CountHeading *heading = counted.heading;
    MetricId metric =
        builder_metric(builder, text_of(heading->metric), text_of(heading->unit), SHAPE_STACKS);
    if (__builtin_mul_overflow(counted.count, heading->scale, &counted.count))
        counted.count = builder_overflow(builder);
    add_count(builder, counted.stack, counted.task, metric, counted.count);
}

/* False if the file has stacks of a better kind. */
static bool admit(Reader *reader, StackKind kind) {
    if (kind > reader->best_kind) {
        reader->best_kind = kind;
        reader->unmarked.count = 0;
        reader->strays = (Strays){0};
        reader->parse->skipped_lines = 0;
    }
    return kind == reader->best_kind;
}

/* False if no stack stands above it. */
static bool end_counted_stack(Reader *reader, int64_t count) {
    Builder *builder = reader->parse->builder;
    size_t end = reader->pending.count;
    size_t first = find_dtrace_frames(reader);
    bool is_dtraces = first < end;
    first = is_dtraces ? first : find_frames(reader);
    if (first == end && !reader->has_owner)
        return false;
    StackKind kind = is_dtraces || reader->has_owner       ? STACK_MARKED
                     : reader->pending.items[first].indent ? STACK_INDENTED
                                                           : STACK_BARE;
    if (!admit(reader, kind)) {
        abandon_record(reader);
        return true;
    }
    CountedStack counted = {reader->heading, count, extend(reader, ROOT_STACK, first, end),
                            reader->has_owner ? builder_task(builder, &reader->owner) : 0};
    /* DTrace prints its other keys, such as execname, on the line above. */
    if (is_dtraces && first && !count_is_other_text(pending_text(reader, first - 1)))
        counted.task =
            builder_named_task(builder, builder_string(builder, pending_text(reader, --first)));
    for (size_t i = 0; i < first; i++)
        count_strays(reader, !count_is_other_text(pending_text(reader, i)));
    if (kind == STACK_MARKED)
        add_stack(builder, counted);
    else
        ARRAY_PUSH(reader->unmarked, counted);
    strays_settle(&reader->strays, reader->parse);
    parse_doubt_last_count(reader->parse);
    forget_record(reader);
    return true;
}

static void set_owner(Reader *reader, CountOwner owner) {
    Task *task = &reader->owner;
    *task = task_named(builder_string(reader->parse->builder, owner.name));
    task->pid = owner.id;
    if (!reader->heading->names_processes && owner.id != ABSENT) {
        task->tid = owner.id;
        task->flags = TASK_PID_IS_TID;
    }
    reader->has_owner = true;
}

/* The keys that are not stacks, with commas between. */
static void add_keys(Reader *reader, Text keys) {
    while (keys.length) {
        Text key = text_trim(text_take_until(&keys, ','));
        if (key.length)
            buffer_printf(&reader->keys, "%s%.*s", reader->keys.length ? ", " : "", TEXT_ARGS(key));
    }
}

/* The kernel's stack is the inner one, whichever of the two keys comes first. */
static StackId stack_of_entry(Reader *reader) {
    size_t second = reader->second_stack;
    size_t end = reader->pending.count;
    if (second && second < end && count_enters_kernel(pending_text(reader, end - 1)) &&
        !count_enters_kernel(pending_text(reader, second - 1)))
        return extend(reader, extend(reader, ROOT_STACK, 0, second), second, end);
    return extend(reader, ROOT_STACK, 0, end);
}

static Text map_metric_name(const Reader *reader, StringId map) {
    Text name = text_from(string_pool_text(&reader->texts, map), 1);
    return name.length ? name : text_of(NO_HEADING.metric);
}

static void end_entry(Reader *reader, Text value) {
    Builder *builder = reader->parse->builder;
    StringId keys = builder_string(builder, buffer_text(&reader->keys));
    int64_t count = 0;
    bool is_count = text_take_integer(&value, &count) && !value.length && count != ABSENT;
    if (is_count && reader->pending.count) {
        admit(reader, STACK_MARKED);
        MetricId metric = builder_metric(builder, map_metric_name(reader, reader->map),
                                         text_of(NO_HEADING.unit), SHAPE_STACKS);
        add_count(builder, stack_of_entry(reader), builder_named_task(builder, keys), metric,
                  count);
        strays_settle(&reader->strays, reader->parse);
        parse_doubt_last_count(reader->parse);
    } else if (is_count) {
        ARRAY_PUSH(reader->bare_entries, (BareEntry){reader->map, keys, count});
    } else if (reader->parse->lines.unterminated) {
        parse_cut_off(reader->parse);
    } else if (reader->pending.count) {
        builder_warn(builder,
                     "The map %s holds no plain numbers, and is not read. Fill it with "
                     "count() or sum().",
                     string_pool_text(&reader->texts, reader->map).start);
    }
    forget_record(reader);
}

/* Commas and the closing bracket start their lines, or follow the opening one. */
static void read_entry_line(Reader *reader, Text line, bool is_first) {
    if (!is_first && text_first(line) != ',' && text_first(line) != ']') {
        add_pending(reader, line, 0);
        return;
    }
    Text value;
    bool ends = count_take_map_value(&line, &value);
    add_keys(reader, line);
    if (ends)
        end_entry(reader, value);
    else if (!reader->second_stack)
        reader->second_stack = reader->pending.count;
}

static void start_entry(Reader *reader, Text map, Text rest) {
    /* Other output may come between entries, so only an unfinished entry counts as lost. */
    if (reader->map)
        abandon_record(reader);
    forget_record(reader);
    reader->map = string_pool_intern(&reader->texts, map);
    reader->first_pending_line = reader->parse->lines.number;
    buffer_clear(&reader->keys);
    read_entry_line(reader, rest, true);
}

static void read_plain_line(Reader *reader, Text line, size_t indent) {
    int64_t count = 0;
    CountOwner owner;
    const CountHeading *heading = NULL;
    if (is_digit(text_first(line)) && text_to_digits(line, &count)) {
        if (!end_counted_stack(reader, count))
            add_pending(reader, line, indent);
    } else if (count_read_owner(line, &owner)) {
        set_owner(reader, owner);
    } else if (text_first(line) == '-' && line.length <= strlen("--")) {
        return; /* between the kernel's frames and the program's */
    } else if (text_first(line) == '-' && text_take_phrase(&line, "-- --")) {
        forget_record(reader); /* those were the frames of whoever woke it */
    } else if ((text_first(line) == 'S' || text_first(line) == 'T') &&
               (heading = count_read_heading(line))) {
        forget_record(reader);
        reader->heading = heading;
    } else {
        if (reader->has_owner && reader->pending.count)
            abandon_record(reader);
        add_pending(reader, line, indent);
    }
}

static void read_line(Reader *reader, Text line) {
    text_take_prefix(&line, "^C");
    Text text = text_trim_start(line);
    Text map;
    if (!text.length && reader->pending.count)
        ARRAY_LAST(reader->pending).blanks_after++;
    else if (count_take_map(&text, &map))
        start_entry(reader, map, text);
    else if (text.length && reader->map)
        read_entry_line(reader, text, false);
    else if (text.length)
        read_plain_line(reader, text, line.length - text.length);
}

/* The tools print the largest count last, so a cut loses what matters most. */
static bool ends_in_a_stack(const Reader *reader) {
    if (reader->map || reader->has_owner)
        return true;
    for (size_t i = 0; i < reader->pending.count; i++) {
        StringId text = reader->pending.items[i].text;
        if (text < reader->frames.count && reader->frames.items[text] != NO_ID)
            return true;
    }
    return reader->pending.count && reader->pending.items[0].indent &&
           !count_is_other_text(pending_text(reader, 0));
}

static void add_bare_entries(Reader *reader) {
    Builder *builder = reader->parse->builder;
    ARRAY_EACH (entry, reader->bare_entries) {
        MetricId metric =
            profile_find_metric(builder_profile(builder), map_metric_name(reader, entry->map));
        if (metric != NO_ID)
            add_count(builder, ROOT_STACK, builder_named_task(builder, entry->keys), metric,
                      entry->count);
    }
}

static void parse_counts(Parse *parse) {
    Reader reader = {.parse = parse, .heading = &NO_HEADING};
    string_pool_init(&reader.texts);
    for (Text line; lines_next(&parse->lines, &line);)
        read_line(&reader, line);
    if (ends_in_a_stack(&reader))
        parse_cut_off(parse);
    ARRAY_EACH (counted, reader.unmarked)
        add_stack(parse->builder, *counted);
    add_bare_entries(&reader);
    Profile *profile = builder_profile(parse->builder);
    if (!profile->samples.count && !parse->cut_off && profile->notes.count)
        error_set(parse->error,
                  "its stacks have no plain numbers; fill a map with count() or sum()");
    ARRAY_EACH (metric, profile->metrics)
        if (text_is(profile_text(profile, metric->unit), "samples"))
            metric->sample_count = metric->sum;
    string_pool_free(&reader.texts);
    ARRAY_FREE(reader.frames);
    ARRAY_FREE(reader.unmarked);
    ARRAY_FREE(reader.pending);
    ARRAY_FREE(reader.bare_entries);
    buffer_free(&reader.keys);
}

const Format STACK_COUNTS_FORMAT = {
    .name = "stack-counts",
    .description = "stacks with their counts, from bcc's tools, bpftrace or DTrace",
    .recording = "bpftrace -e 'profile:hz:99 { @[kstack, ustack, comm] = count() }' > stacks.txt",
    .probe = count_probe,
    .parse = parse_counts,
    .review = unnamed_review,
};
