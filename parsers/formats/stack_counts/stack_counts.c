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

typedef struct {
    Parse *parse;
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

/* So many of the pending lines turn out to be no frames. */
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
    /* So many lines without a count are no stack. */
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
        stack = builder_stack(builder, stack, builder_named_frame(builder, text_of("(no stack)")));
    builder_add_cost(builder, builder_sample(builder, stack, task), metric, count);
}

static bool is_java_frame(Text line) {
    return text_contains(line, "(") || text_contains(line, "/") || text_is(line, "Interpreter");
}

/* Text above the stack is less indented, is set off by more blank lines than the count is, or reads
 * as prose. DTrace sets off its stacks from each other too. */
static size_t find_first_frame(const Reader *reader, bool *is_dtraces) {
    const PendingLine *lines = reader->pending.items;
    size_t first = reader->pending.count;
    PendingLine last = first ? lines[first - 1] : (PendingLine){0};
    for (*is_dtraces = false; first > 0; first--) {
        const PendingLine *above = &lines[first - 1];
        Text text = pending_text(reader, first - 1);
        bool has_tick = text_find_byte(text, '`') != TEXT_NOT_FOUND;
        if ((has_tick || *is_dtraces) && count_is_dtrace_frame(text)) {
            *is_dtraces = true;
            continue;
        }
        if (above->indent < last.indent || above->blanks_after > last.blanks_after ||
            (!last.indent && count_is_other_text(text)) || (*is_dtraces && !is_java_frame(text)))
            break;
    }
    return first;
}

static void end_counted_stack(Reader *reader, int64_t count) {
    Builder *builder = reader->parse->builder;
    bool is_dtraces = false;
    size_t first = find_first_frame(reader, &is_dtraces);
    size_t strays = first;
    TaskId task = reader->has_owner ? builder_task(builder, &reader->owner) : 0;
    /* DTrace prints its other keys, such as execname, on the line above. */
    if (is_dtraces && first && !count_is_other_text(pending_text(reader, first - 1))) {
        task = builder_named_task(builder, builder_string(builder, pending_text(reader, --strays)));
    }
    if (first == reader->pending.count && !reader->has_owner) {
        abandon_record(reader);
        strays_add(&reader->strays, reader->parse);
        return;
    }
    for (size_t i = 0; i < strays; i++)
        count_strays(reader, !count_is_other_text(pending_text(reader, i)));
    const CountHeading *heading = reader->heading;
    MetricId metric =
        builder_metric(builder, text_of(heading->metric), text_of(heading->unit), SHAPE_STACKS);
    if (__builtin_mul_overflow(count, heading->scale, &count))
        count = builder_amount(builder, metric, INFINITY);
    add_count(builder, extend(reader, ROOT_STACK, first, reader->pending.count), task, metric,
              count);
    strays_settle(&reader->strays, reader->parse);
    parse_doubt_last_count(reader->parse);
    forget_record(reader);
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
    /* Other maps and the program's own output stand between entries, so only an entry is lost. */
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
        end_counted_stack(reader, count);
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
