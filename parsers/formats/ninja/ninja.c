/* Ninja's .ninja_log: a line of start, end, mtime, output and command hash for each output. */
#include "model/base/id_map.h"
#include "parsers/formats/ninja/ninja_log.h"
#include "parsers/shared/damage.h"

/* Hashes are not padded, but only one in 65,000 is shorter than this. */
enum { SHORTEST_LIKELY_HASH = 13 };
enum { FIRST_VERSION = 5, SHORTEST_HASH = 8, WHOLE_HASH = 16, MILLISECOND = NANOSECONDS / 1000 };

typedef struct {
    NinjaEntry entry;
    Text output, hash;
} LogLine;

static bool read_heading(Text line, int64_t *version) {
    return text_take_phrase(&line, "# ninja log") && text_take_prefix(&line, "v") &&
           text_to_digits(line, version);
}

static bool read_log_line(Text line, LogLine *out) {
    NinjaEntry *entry = &out->entry;
    *entry = (NinjaEntry){0};
    if (!text_to_digits(text_take_word(&line), &entry->start) ||
        !text_to_digits(text_take_word(&line), &entry->end) ||
        !text_take_integer(&line, &entry->mtime) || !is_blank(text_first(line)))
        return false;
    bool tabbed = text_take_prefix(&line, "\t") && text_contains(line, "\t");
    if (tabbed) {
        out->output = text_take_until(&line, '\t');
        out->hash = line;
    } else {
        out->hash = text_take_last_word(&line);
        out->output = text_trim(line);
    }
    /* Without tabs, only its length tells a hash from the last word of a path. */
    return out->output.length && (tabbed || out->hash.length >= SHORTEST_HASH) &&
           text_to_hex(out->hash, &entry->hash) && entry->start <= entry->end &&
           entry->end <= UINT32_MAX;
}

/* A cut hash must not turn a command's second output into another command. */
static void complete_hash(const NinjaLog *log, LogLine *line) {
    if (!log->entries.count)
        return;
    const NinjaEntry *before = &ARRAY_LAST(log->entries);
    if (before->start != line->entry.start || before->end != line->entry.end)
        return;
    for (uint64_t prefix = before->hash; prefix; prefix >>= 4)
        if (prefix == line->entry.hash)
            line->entry.hash = before->hash;
}

static void add_entry(NinjaLog *log, IdMap *latest, NinjaEntry entry) {
    entry.replaced = false;
    entry.previous = id_map_get(latest, entry.output);
    if (entry.previous != NO_ID && entry.previous < log->entries.count)
        log->entries.items[entry.previous].replaced = true;
    id_map_set(latest, entry.output, (uint32_t)log->entries.count);
    ARRAY_PUSH(log->entries, entry);
}

static void read_log(Parse *parse, NinjaLog *log) {
    IdMap latest = {0};
    Gap gap = {0};
    for (Text text; lines_next(&parse->lines, &text);) {
        LogLine line;
        if (read_log_line(text, &line)) {
            if (parse->lines.unterminated && line.hash.length < WHOLE_HASH)
                complete_hash(log, &line);
            if (parse->lines.unterminated && line.hash.length < SHORTEST_LIKELY_HASH)
                parse_cut_off(parse);
            gap_close(&gap, parse);
            line.entry.output = string_pool_intern(&log->outputs, line.output);
            add_entry(log, &latest, line.entry);
        } else if (read_heading(text, &log->version)) {
            if (log->entries.count) {
                damage_note_second_run(parse);
                break;
            }
            if (log->version < FIRST_VERSION)
                error_set(parse->error, "this ninja log is older than v5; use a newer ninja");
        } else if (log->version || log->entries.count) {
            gap_widen(&gap, parse);
        }
    }
    if (!log->entries.count)
        gap_close(&gap, parse);
    id_map_free(&latest);
}

static int compare_commands(const void *left, const void *right) {
    const NinjaEntry *a = left;
    const NinjaEntry *b = right;
    if (a->start != b->start)
        return COMPARE(a->start, b->start);
    return a->end != b->end ? COMPARE(a->end, b->end) : COMPARE(a->hash, b->hash);
}

/* Leaves one entry for each command that is the latest to write an output, in order of start. */
static void keep_commands(NinjaLog *log) {
    ARRAY_SORT(log->entries, compare_commands);
    size_t kept = 0;
    ARRAY_EACH (entry, log->entries) {
        if (entry->replaced)
            continue;
        if (!kept || compare_commands(&log->entries.items[kept - 1], entry) != 0) {
            log->entries.items[kept++] = *entry;
            continue;
        }
        NinjaEntry *command = &log->entries.items[kept - 1];
        command->in_last_build |= entry->in_last_build;
        if (ninja_is_better_name(string_pool_text(&log->outputs, entry->output),
                                 string_pool_text(&log->outputs, command->output)))
            command->output = entry->output;
    }
    log->entries.count = kept;
}

static void store_command(Builder *builder, MetricId metric, const NinjaEntry *command,
                          Text output) {
    StringId name = builder_string(builder, output);
    StringId kind = builder_string(builder, text_of(ninja_output_kind(output)));
    FunctionId function =
        builder_function(builder, &(Function){.name = name, .file = name, .phase = kind});
    StackId stack = builder_stack(builder, ROOT_STACK, builder_entry(builder, function));
    Interval ran = {command->start * MILLISECOND, command->end * MILLISECOND,
                    builder_sample(builder, stack, builder_named_task(builder, name)), NO_ID};
    builder_add_cost(builder, ran.sample, metric, ran.end - ran.start);
    Profile *profile = builder_profile(builder);
    if (command->in_last_build)
        ARRAY_PUSH(profile->timeline, ran);
}

/* Leaves the log as it stood before its last build. */
static bool forget_last_build(NinjaLog *log, Error *error) {
    if (!ninja_mark_last_build(log))
        return error_set(error, "the log does not tell its builds apart; keep the next one with "
                                "--output recording, for --base");
    size_t count = log->entries.count;
    IdMap latest = {0};
    log->entries.count = 0;
    for (size_t i = 0; i < count; i++)
        if (!log->entries.items[i].in_last_build)
            add_entry(log, &latest, log->entries.items[i]);
    id_map_free(&latest);
    return (log->entries.count && log->entries.count < count) ||
           error_set(error, "the log does not go back so many builds; ninja drops old times "
                            "now and then, so keep them with --output recording");
}

static void offer_earlier_times(Builder *builder, const NinjaLog *log) {
    size_t count = 0;
    ARRAY_EACH (entry, log->entries)
        count += entry->in_last_build && entry->previous != NO_ID;
    if (count)
        builder_note(builder,
                     "The ninja log has earlier times for %zu output%s of the last build. To "
                     "compare with them, open it with --earlier 1.",
                     count, count == 1 ? "" : "s");
}

static void store_log(Builder *builder, NinjaLog *log, bool is_compared) {
    bool told = ninja_mark_last_build(log);
    if (!is_compared)
        offer_earlier_times(builder, log);
    keep_commands(log);
    MetricId metric = builder_metric(builder, text_of("ninja"), text_of(UNIT_SECONDS), SHAPE_FLAT);
    builder_metric_at(builder, metric)->build = BUILD_STEPS;
    size_t earlier = 0;
    ARRAY_EACH (command, log->entries) {
        store_command(builder, metric, command, string_pool_text(&log->outputs, command->output));
        earlier += !command->in_last_build;
    }
    if (!told)
        builder_note(builder, "The ninja log does not tell which steps were in the last build, so "
                              "there is no timeline. Rows may come from more than one build.");
    else if (earlier)
        builder_note(builder,
                     "Rows come from more than one build: each is its output's latest time. The "
                     "last build ran %zu of the %zu steps.",
                     log->entries.count - earlier, log->entries.count);
}

static void parse_ninja(Parse *parse) {
    NinjaLog log = {0};
    string_pool_init(&log.outputs);
    read_log(parse, &log);
    if (parse->options.builds_ago && !log.entries.count)
        error_set(parse->error, "--earlier needs a .ninja_log; compare other builds with --base");
    for (size_t i = 0; i < parse->options.builds_ago && log.entries.count; i++)
        if (!forget_last_build(&log, parse->error))
            break;
    if (log.entries.count)
        store_log(parse->builder, &log, parse->options.compares_builds);
    if (log.entries.count && parse->path && !parse->options.builds_ago)
        ninja_read_dependencies(parse->builder, parse->path);
    ARRAY_FREE(log.entries);
    string_pool_free(&log.outputs);
}

static Score probe(const Preview *preview) {
    size_t rows = 0;
    for (Text rest = preview->lines; rest.length;) {
        Text text = text_take_until(&rest, '\n');
        int64_t version = 0;
        LogLine line;
        if (read_heading(text, &version))
            return SCORE_CERTAIN;
        rows += read_log_line(text, &line) && line.hash.length >= WHOLE_HASH - 2 &&
                line.entry.mtime > UINT32_MAX / 4;
    }
    return rows > 1 ? SCORE_LIKELY : rows ? SCORE_POSSIBLE : SCORE_NONE;
}

const Format NINJA_FORMAT = {
    .name = "ninja",
    .description = "Ninja's log of how long each build step took",
    .recording = "ninja -C build, which writes build/.ninja_log",
    .advice = "To see inside each compile, build with clang's -ftime-trace.",
    .row_shape = "start, end, mtime, output and hash, separated by tabs",
    .probe = probe,
    .parse = parse_ninja,
    .in_directory = {.role = ONE_AT_THE_TOP, .name = ".ninja_log"},
};
