/* HotSpot's -Xprof tables, and the stage timings that Rakudo prints in the same log. */
#include "parsers/formats/rakudo/stages.h"
#include "parsers/shared/damage.h"

typedef struct {
    double percent;
    int64_t ticks;
    Text name;
    bool is_method; /* its ticks are printed as Java + native */
} TickLine;

typedef struct {
    TaskId task;
    int64_t ticks, blocked; /* ABSENT until they are read */
    int64_t listed;
    TickLine largest; /* the line whose percentage says most about the unblocked ticks */
} Thread;

typedef enum { IN_PROSE, IN_THREAD, IN_SUMMARY } Section;

typedef struct {
    Parse *parse;
    Section section;
    Thread thread;
    bool in_table;
    bool in_methods; /* that table ends with a total; program output may follow the other kind */
    Gap gap;
    int64_t blocked;
    Stages stages;
    IdMap namesakes; /* by a thread's name: how many had it before */
} Reader;

/* The JVM prints in the user's locale, which may have a decimal comma. */
static bool take_percent(Text *line, double *percent) {
    return text_take_local_decimal(line, percent) && text_take_phrase(line, "% ");
}

static bool read_tick_line(Text line, TickLine *row) {
    line = text_trim_start(line);
    if (!take_percent(&line, &row->percent) || !text_take_digits(&line, &row->ticks))
        return false;
    int64_t native = 0;
    row->is_method = text_take_phrase(&line, "+");
    if (row->is_method && (!text_take_digits(&line, &native) ||
                           __builtin_add_overflow(row->ticks, native, &row->ticks)))
        return false;
    row->name = text_trim_start(line);
    return is_blank(text_first(line));
}

/* `Flat profile of 1.50 secs (120 total ticks): main`. Program output may run into it. */
static bool read_thread_title(Text line, int64_t *ticks, Text *name) {
    line = text_from(line, text_find(line, "Flat "));
    if (!text_take_phrase(&line, "Flat profile of "))
        return false;
    text_take_until(&line, '(');
    if (!text_take_digits(&line, ticks) || !text_take_phrase(&line, "total ticks)"))
        return false;
    text_take_phrase(&line, ":");
    *name = line;
    return true;
}

static bool is_heading(Text line) {
    return text_take_suffix(&line, "Method") && text_is(text_take_last_word(&line), "native") &&
           text_is(text_take_last_word(&line), "+");
}

static MetricId ticks_metric(Builder *builder) {
    MetricId metric = builder_metric(builder, text_of("ticks"), text_of("ticks"), SHAPE_FLAT);
    builder_profile(builder)->default_metric = metric;
    return metric;
}

/* Each table is of another thread, whatever its name. */
static TaskId add_task(Reader *reader, Text name) {
    Task task = task_named(builder_string(reader->parse->builder, name));
    task.variant = id_map_get(&reader->namesakes, task.name) + 1;
    id_map_set(&reader->namesakes, task.name, task.variant);
    return builder_task(reader->parse->builder, &task);
}

static void add_ticks(Reader *reader, FunctionId function, int64_t ticks) {
    Builder *builder = reader->parse->builder;
    ReportRow row = report_row(builder_entry(builder, function));
    row.task = reader->thread.task;
    row.self = ticks;
    builder_add_row(builder, ticks_metric(builder), &row);
    reader->thread.listed = builder_sum(builder, reader->thread.listed, ticks);
}

/* A thread's blocked ticks come last, so their absence may mean none or a table cut short. Its
 * percentages tell which. */
static int64_t unblocked_ticks(Reader *reader) {
    const Thread *thread = &reader->thread;
    Builder *builder = reader->parse->builder;
    if (thread->ticks != ABSENT && thread->blocked != ABSENT)
        return thread->ticks - thread->blocked;
    if (thread->largest.percent <= 0)
        return 0;
    double hundredfold = (double)thread->largest.ticks * 100;
    if (thread->ticks > 0 &&
        fabs(hundredfold / (double)thread->ticks - thread->largest.percent) < 0.1)
        return thread->ticks;
    builder_warn_incomplete(builder,
                            "A thread's table is partial, so its total is estimated from its "
                            "percentages. Open the whole report.");
    return builder_amount(builder, ticks_metric(builder), hundredfold / thread->largest.percent);
}

static void end_thread(Reader *reader) {
    Builder *builder = reader->parse->builder;
    int64_t unblocked = unblocked_ticks(reader);
    if (unblocked > reader->thread.listed) {
        add_ticks(reader, builder_unlisted(builder), unblocked - reader->thread.listed);
        builder_metric_at(builder, ticks_metric(builder))->omits_rows = true;
    }
    reader->blocked = builder_sum(builder, reader->blocked, reader->thread.blocked);
    reader->thread = (Thread){.ticks = ABSENT, .blocked = ABSENT};
    reader->in_table = false;
}

static FunctionId row_function(Reader *reader, const TickLine *row) {
    Text name = damage_final_name(reader->parse, row->name);
    if (row->is_method)
        return symbols_function(reader->parse->symbols, name, 0);
    /* Work of the virtual machine, such as "Class loader". */
    Buffer label = {0};
    buffer_printf(&label, "(%.*s)", TEXT_ARGS(name));
    FunctionId function = symbols_function(reader->parse->symbols, buffer_text(&label), 0);
    buffer_free(&label);
    return function;
}

/* Also true of a last line that is cut off within `words`, so that it is not taken for a method. */
static bool is_named(const Reader *reader, const TickLine *row, const char *words) {
    return text_starts_with(row->name, words) ||
           (reader->parse->lines.unterminated &&
            text_equal(row->name, text_before(text_of(words), row->name.length)));
}

static void read_thread_row(Reader *reader, const TickLine *row) {
    Thread *thread = &reader->thread;
    if (reader->in_table)
        gap_close(&reader->gap, reader->parse);
    reader->gap = (Gap){0};
    reader->section = IN_THREAD;
    reader->in_table = true;
    reader->in_methods = row->is_method;
    if (!row->is_method && is_named(reader, row, "Blocked")) {
        thread->blocked = row->ticks;
        return;
    }
    if (row->percent > thread->largest.percent)
        thread->largest = (TickLine){.percent = row->percent, .ticks = row->ticks};
    if (row->is_method && is_named(reader, row, "Total ")) {
        reader->in_table = false;
        return;
    }
    FunctionId function = row_function(reader, row);
    add_ticks(reader, function, row->ticks);
    parse_keep_line(reader->parse, function);
}

static void read_summary_row(Reader *reader, const TickLine *row) {
    Buffer name = {0};
    Buffer ticks = {0};
    buffer_add(&name, row->name);
    buffer_printf(&ticks, "%lld", (long long)row->ticks);
    builder_fact(reader->parse->builder, buffer_string(&name), buffer_text(&ticks));
    buffer_free(&name);
    buffer_free(&ticks);
}

static void read_other_line(Reader *reader, Text line) {
    TickLine row;
    bool is_row = read_tick_line(line, &row);
    if (is_row && reader->section == IN_SUMMARY) {
        read_summary_row(reader, &row);
    } else if (is_row &&
               (row.is_method || reader->in_table || text_starts_with(row.name, "Blocked"))) {
        read_thread_row(reader, &row);
    } else if (is_heading(line) || text_starts_with_phrase(line, "Thread-local ticks:")) {
        reader->in_table = true;
        reader->gap = (Gap){0};
        reader->in_methods = is_heading(line);
        if (reader->in_methods)
            parse_keep_line(reader->parse, NO_ID);
    } else if (text_take_phrase(&line, "Global summary of ")) {
        end_thread(reader);
        reader->section = IN_SUMMARY;
        builder_fact(reader->parse->builder, "Duration", text_take_until(&line, ':'));
    } else if (reader->in_table && (reader->in_methods || text_contains(line, "%"))) {
        gap_widen(&reader->gap, reader->parse);
    }
}

/* False where another run starts. */
static bool read_line(Reader *reader, Text line) {
    int64_t ticks = 0;
    Stage stage;
    Text name;
    if (read_thread_title(line, &ticks, &name)) {
        if (reader->section == IN_SUMMARY)
            return false;
        end_thread(reader);
        reader->section = IN_THREAD;
        reader->thread.task = add_task(reader, name);
        reader->thread.ticks = ticks;
    } else if (stage_read_line(line, &stage)) {
        if (reader->section == IN_SUMMARY && reader->stages.seen.count)
            return false;
        stage_add(reader->parse, stage, &reader->stages);
    } else {
        read_other_line(reader, line);
    }
    return true;
}

static void parse_xprof(Parse *parse) {
    Reader reader = {.parse = parse, .thread = {.ticks = ABSENT, .blocked = ABSENT}};
    for (Text line; lines_next(&parse->lines, &line);)
        if (!read_line(&reader, line)) {
            damage_note_second_run(parse);
            break;
        }
    end_thread(&reader);
    if (reader.section == IN_THREAD)
        parse_cut_off(parse);
    if (reader.blocked)
        builder_note(
            parse->builder,
            "Percentages are of all threads' running ticks. Blocked ticks (%lld) are left out.",
            (long long)reader.blocked);
    MetricId ticks = profile_find_metric(builder_profile(parse->builder), text_of("ticks"));
    if (ticks != NO_ID) {
        Metric *metric = builder_metric_at(parse->builder, ticks);
        metric->sample_count = metric->sum;
    }
    id_map_free(&reader.stages.seen);
    id_map_free(&reader.namesakes);
}

static Score probe(const Preview *preview) {
    size_t methods = 0;
    for (Text rest = preview->lines; rest.length;) {
        Text line = text_take_until(&rest, '\n');
        TickLine row;
        Text name;
        if (is_heading(line) ||
            (text_starts_with_phrase(line, "Flat ") && read_thread_title(line, &row.ticks, &name)))
            return SCORE_CERTAIN;
        methods += read_tick_line(line, &row) && row.is_method;
    }
    return methods > 1 ? SCORE_LIKELY : methods ? SCORE_POSSIBLE : SCORE_NONE;
}

const Format XPROF_FORMAT = {
    .name = "xprof",
    .description = "HotSpot's -Xprof tables",
    .recording = "java -Xprof Main > xprof.txt",
    .advice = "-Xprof records no callers. For stacks, use async-profiler with -o collapsed.",
    .probe = probe,
    .parse = parse_xprof,
};
