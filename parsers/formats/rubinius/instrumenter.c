/* Rubinius' instrumenting profiler. It has gprof's layout, but "cumulative" is a method's inclusive
 * time, and "% time" is self or inclusive time, depending on the version and its options. */
#include "model/base/id_map.h"
#include "parsers/shared/damage.h"
#include "parsers/shared/table_text.h"

/* Below this, hundredths of a second say less than the percentages do. */
static const double COARSE_SECONDS = 1;
static const double SECONDS_ROUNDING = 0.005;

typedef struct {
    FunctionId function;
    double percent, self, children, total;
    int64_t calls, index;
    bool has_slash; /* in its calls, as on the older graph's callers and callees */
    Text name;
} Row;

typedef struct {
    FunctionId caller, callee;
    int64_t calls;      /* ABSENT if the line does not give them */
    double self, total; /* the callee's along this call, or NAN */
} Call;

typedef struct {
    Parse *parse;
    ARRAY(Row) rows;
    ARRAY(Call) calls;
    size_t entry_start; /* the first of the current entry's calls */
    FunctionId primary;
    IdMap by_index, namesakes;
    bool in_graph, has_footer;
    Gap gap;
} Reader;

static bool read_index(Text word, int64_t *index) {
    return text_take_prefix(&word, "[") && text_take_suffix(&word, "]") &&
           text_to_digits(word, index);
}

static bool read_flat_row(Text line, Row *row) {
    double per_call = 0;
    bool is_row = take_pointed_number(&line, &row->percent) &&
                  take_pointed_number(&line, &row->total) &&
                  take_pointed_number(&line, &row->self) &&
                  text_to_digits(text_take_word(&line), &row->calls) &&
                  take_pointed_number(&line, &per_call) && take_pointed_number(&line, &per_call);
    row->name = line;
    row->index = ABSENT;
    return is_row && line.length;
}

/* `self children calls[/all] name [index]`. Methods too small for an entry have no index, or 0. */
static bool read_graph_figures(Text line, Row *row) {
    if (!take_pointed_number(&line, &row->self) || !take_pointed_number(&line, &row->children))
        return false;
    row->total = row->self + row->children;
    Text calls = text_take_word(&line);
    if (!text_take_digits(&calls, &row->calls) || (calls.length && text_first(calls) != '/'))
        return false;
    row->has_slash = calls.length > 0;
    row->name = line;
    int64_t index = 0;
    if (read_index(text_take_last_word(&line), &index)) {
        row->name = line;
        row->index = index ? index : ABSENT;
    }
    return row->name.length;
}

static bool read_primary(Text line, Row *row) {
    return read_index(text_take_word(&line), &row->index) &&
           take_pointed_number(&line, &row->percent) && read_graph_figures(line, row) &&
           !row->has_slash;
}

static bool is_heading(Text line) {
    return text_starts_with_phrase(line, "time seconds seconds calls") ||
           text_starts_with_phrase(line, "index % time self children");
}

static bool is_footer(Text line) {
    return is_digit(text_first(text_take_word(&line))) &&
           (text_starts_with_phrase(line, "methods called a total of") ||
            text_starts_with_phrase(line, "methods omitted"));
}

/* Each row and each index is a method of its own, even if its name repeats. */
static FunctionId find_method(Reader *reader, const Row *row, bool has_row) {
    Builder *builder = reader->parse->builder;
    FunctionId id = id_map_get(&reader->by_index, (uint64_t)row->index);
    if (id != NO_ID)
        return id;
    Function function = {.name =
                             builder_string(builder, damage_final_name(reader->parse, row->name))};
    if (has_row || row->index != ABSENT) {
        uint32_t last = id_map_get(&reader->namesakes, function.name);
        function.variant = last == NO_ID ? 0 : last + 1;
        id_map_set(&reader->namesakes, function.name, function.variant);
    }
    id = builder_function(builder, &function);
    if (row->index != ABSENT)
        id_map_set(&reader->by_index, (uint64_t)row->index, id);
    return id;
}

static void add_row(Reader *reader, Row row) {
    row.function = find_method(reader, &row, true);
    ARRAY_PUSH(reader->rows, row);
    parse_keep_line(reader->parse, row.function);
}

static void start_entry(Reader *reader, Row row) {
    if (reader->primary != NO_ID && reader->calls.count > reader->entry_start) {
        damage_note_missing_rules(reader->parse);
        reader->calls.count = reader->entry_start;
    }
    add_row(reader, row);
    reader->in_graph = true;
    reader->primary = ARRAY_LAST(reader->rows).function;
    for (; reader->entry_start < reader->calls.count; reader->entry_start++)
        reader->calls.items[reader->entry_start].callee = reader->primary;
}

/* Self time on these lines is always the named entry's own. In the older graph an entry is a
 * method, and only a caller's `children` is the time of the call. In the newer one an entry is a
 * node of the call tree, so a callee's figures are the call's, and a caller's say nothing of it. */
static void add_call(Reader *reader, const Row *row) {
    FunctionId other = find_method(reader, row, false);
    bool is_caller = reader->primary == NO_ID;
    Call call = {is_caller ? other : reader->primary, is_caller ? NO_ID : other, row->calls, NAN,
                 NAN};
    if (is_caller && row->has_slash) {
        call.total = row->children;
    } else if (is_caller) {
        call.calls = ABSENT;
    } else if (!row->has_slash) {
        call.self = row->self;
        call.total = row->total;
    }
    ARRAY_PUSH(reader->calls, call);
}

static bool read_table_line(Reader *reader, Text line) {
    Row row = {0};
    Row call = {.index = ABSENT};
    if (read_flat_row(line, &row))
        add_row(reader, row);
    else if (read_primary(line, &row))
        start_entry(reader, row);
    else if (read_graph_figures(line, &call))
        add_call(reader, &call);
    else
        return false;
    return true;
}

static void read_report(Reader *reader) {
    Parse *parse = reader->parse;
    for (Text line; lines_next(&parse->lines, &line);) {
        line = text_trim_start(line);
        if (is_heading(line) && reader->rows.count) {
            damage_note_second_run(parse);
            return;
        }
        if (is_heading(line)) {
            parse_keep_line(parse, NO_ID);
        } else if (is_rule(line)) {
            reader->primary = NO_ID;
            reader->entry_start = reader->calls.count;
        } else if (is_footer(line)) {
            reader->has_footer = reader->rows.count > 0;
        } else if (!reader->has_footer && read_table_line(reader, line)) {
            gap_close(&reader->gap, parse);
        } else if (!reader->has_footer && reader->rows.count) {
            gap_widen(&reader->gap, parse);
        }
    }
    if (reader->in_graph && reader->primary != NO_ID && !reader->has_footer)
        parse_cut_off(parse);
}

static Shape shape_of(const Reader *reader) {
    return reader->calls.count ? SHAPE_ARCS_PARTIAL : SHAPE_FLAT;
}

static double percent_rounding(const Reader *reader) {
    return reader->in_graph ? 0.05 : 0.005;
}

static void store_shares(Reader *reader) {
    Builder *builder = reader->parse->builder;
    MetricId id =
        builder_metric(builder, text_of("share"), text_of(UNIT_PERCENT), shape_of(reader));
    ARRAY_EACH (printed, reader->rows) {
        ReportRow row = report_row(builder_entry(builder, printed->function));
        row.self = builder_amount(builder, id, printed->percent);
        builder_add_row(builder, id, &row);
    }
    builder_metric_at(builder, id)->stated_total = builder_amount(builder, id, 100);
    double rounding = percent_rounding(reader) * (double)reader->rows.count;
    builder_add_remainder(builder, id, builder_amount(builder, id, rounding));
    builder_note(builder, "The run was too short for the report's hundredths of a second, so its "
                          "percentages of self time are shown.");
}

static MetricId store_seconds(Reader *reader, double total) {
    Builder *builder = reader->parse->builder;
    MetricId id = builder_metric(builder, text_of("time"), text_of(UNIT_SECONDS), shape_of(reader));
    ARRAY_EACH (printed, reader->rows) {
        ReportRow row = report_row(builder_entry(builder, printed->function));
        row.self = builder_amount(builder, id, printed->self);
        row.total = builder_amount(builder, id, printed->total);
        row.self_percent = printed->percent;
        builder_add_row(builder, id, &row);
    }
    builder_metric_at(builder, id)->stated_total = builder_amount(builder, id, total);
    builder_add_remainder(builder, id, builder_amount(builder, id, total / 100));
    return id;
}

/* A call is printed in both of its ends' entries. `seconds` is NO_ID if there are none. */
static void store_calls(Reader *reader, MetricId seconds) {
    Builder *builder = reader->parse->builder;
    ARRAY_EACH (row, reader->rows) {
        StackId stack = builder_stack(builder, ROOT_STACK, builder_entry(builder, row->function));
        builder_add_calls(builder, builder_sample(builder, stack, 0), row->calls);
    }
    ARRAY_EACH (call, reader->calls) {
        if (call->callee == NO_ID)
            continue;
        ArcId arc = builder_arc(builder, builder_entry(builder, call->caller), call->callee, 0);
        if (column_get(&builder_profile(builder)->arc_calls, arc) == ABSENT)
            builder_add_arc_calls(builder, arc, call->calls);
        if (seconds != NO_ID && !isnan(call->total))
            builder_add_arc_cost(builder, arc, seconds,
                                 isnan(call->self) ? ABSENT
                                                   : builder_amount(builder, seconds, call->self),
                                 builder_amount(builder, seconds, call->total));
    }
}

/* Whether each row has the same part of the rows' percentages as of their self time. */
static bool percents_are_of_self(const Reader *reader, double seconds, double percent) {
    double rows = (double)reader->rows.count;
    if (percent > 100 + percent_rounding(reader) * (rows + 1))
        return false;
    if (percent <= 0)
        return true;
    double rounding = SECONDS_ROUNDING + percent_rounding(reader) * seconds / percent;
    ARRAY_EACH (row, reader->rows) {
        double part = row->percent / percent;
        if (fabs(row->self - part * seconds) > rounding * (2 + part * rows))
            return false;
    }
    return true;
}

static MetricId store_without_percents(Reader *reader, double seconds) {
    double total = seconds;
    ARRAY_EACH (row, reader->rows) {
        total = MAX(total, row->total);
        row->percent = NAN;
    }
    builder_note(reader->parse->builder,
                 "The report's percentages are not of self time, so they are worked out "
                 "from its seconds, and the total is the least that its rows allow.");
    return store_seconds(reader, total);
}

static void store(Reader *reader) {
    double seconds = 0;
    double percent = 0;
    ARRAY_EACH (row, reader->rows) {
        seconds += row->self;
        percent += row->percent;
    }
    if (!percents_are_of_self(reader, seconds, percent)) {
        store_calls(reader, store_without_percents(reader, seconds));
        return;
    }
    if (seconds < COARSE_SECONDS)
        store_shares(reader);
    double total = percent > 0 && percent < 100 ? seconds * 100 / percent : seconds;
    store_calls(reader, seconds > 0 ? store_seconds(reader, total) : NO_ID);
}

static void parse_instrumenter(Parse *parse) {
    Reader reader = {.parse = parse, .primary = NO_ID};
    read_report(&reader);
    if (reader.rows.count)
        store(&reader);
    ARRAY_FREE(reader.rows);
    ARRAY_FREE(reader.calls);
    id_map_free(&reader.by_index);
    id_map_free(&reader.namesakes);
}

static Score probe(const Preview *preview) {
    bool has_rows = false;
    for (Text rest = preview->lines; rest.length;) {
        Text line = text_trim_start(text_take_until(&rest, '\n'));
        Row row;
        if (text_starts_with_phrase(line, "Each sample counts as") ||
            text_starts_with(line, "granularity:"))
            return SCORE_NONE;
        bool is_row = read_flat_row(line, &row) || read_primary(line, &row);
        if (is_row ? is_ruby_method(row.name) : has_rows && is_footer(line))
            return SCORE_CERTAIN;
        has_rows |= is_row;
    }
    return SCORE_NONE;
}

const Format RUBINIUS_INSTRUMENTER_FORMAT = {
    .name = "rubinius-instrumenter",
    .description = "the Rubinius instrumenter's flat profile or call graph",
    .recording = "rbx -Xprofile -Xprofiler.graph script.rb",
    .advice = "Add -Xprofiler.graph to get callers.",
    .probe = probe,
    .parse = parse_instrumenter,
};
