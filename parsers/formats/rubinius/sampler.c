/* The report of Rubinius' sampling profiler. */
#include "parsers/shared/damage.h"
#include "parsers/shared/table_text.h"

typedef struct {
    ReportRow flat, graph;
} Method;

/* An arc is printed in both of its ends' entries, unless a list was cut to five. */
typedef struct {
    int64_t among_callers, among_callees;
} Mentions;

typedef struct {
    FunctionId function;
    int64_t slices;
} Neighbour;

typedef struct {
    Parse *parse;
    ARRAY(Method) methods;       /* by function */
    ARRAY(Mentions) mentions;    /* by arc */
    ARRAY(Neighbour) neighbours; /* in the current entry, until their side is known */
    FunctionId primary;
    int64_t total;
    bool in_table, in_graph, has_flat_rows, has_entries;
    Gap gap;
} Reader;

static bool take_share(Text *line, double *percent, int64_t *slices) {
    Text rest = *line;
    if (!take_pointed_number(&rest, percent) || !text_to_digits(text_take_word(&rest), slices))
        return false;
    *line = rest;
    return true;
}

static FunctionId find_method(Reader *reader, Text name) {
    FunctionId function = symbols_function(reader->parse->symbols, name, 0);
    ARRAY_FILL_TO(reader->methods, (size_t)function + 1,
                  (Method){report_row(NO_ID), report_row(NO_ID)});
    return function;
}

static void attach_neighbours(Reader *reader, bool are_callers) {
    Builder *builder = reader->parse->builder;
    for (size_t i = 0; reader->primary != NO_ID && i < reader->neighbours.count; i++) {
        Neighbour other = reader->neighbours.items[i];
        FunctionId caller = are_callers ? other.function : reader->primary;
        FunctionId callee = are_callers ? reader->primary : other.function;
        ArcId arc = builder_arc(builder, builder_entry(builder, caller), callee, 0);
        ARRAY_FILL_TO(reader->mentions, (size_t)arc + 1, (Mentions){0, 0});
        Mentions *mentions = &reader->mentions.items[arc];
        int64_t *sum = are_callers ? &mentions->among_callers : &mentions->among_callees;
        *sum = builder_sum(builder, *sum, other.slices);
    }
    reader->neighbours.count = 0;
}

static void end_entry(Reader *reader) {
    attach_neighbours(reader, false);
    reader->primary = NO_ID;
}

static void start_entry(Reader *reader, FunctionId function) {
    if (reader->primary != NO_ID && reader->neighbours.count) {
        damage_note_missing_rules(reader->parse);
        reader->neighbours.count = 0;
    }
    reader->primary = function;
    reader->in_graph = reader->has_entries = true;
    attach_neighbours(reader, true);
}

/* Methods of different anonymous classes can share a name. */
static void accumulate(Builder *builder, ReportRow *sum, ReportRow row) {
    if (sum->self != ABSENT) {
        row.self = builder_sum(builder, row.self, sum->self);
        row.total = builder_sum(builder, row.total, sum->total);
        row.self_percent += sum->self_percent;
        row.total_percent += sum->total_percent;
    }
    *sum = row;
}

static bool read_row(Reader *reader, Text line) {
    ReportRow row = report_row(NO_ID);
    if (!take_share(&line, &row.self_percent, &row.self))
        return false;
    ReportRow first = row;
    bool is_entry = take_share(&line, &row.self_percent, &row.self);
    if (!line.length || is_digit(text_first(line)) || (reader->in_graph && !is_entry))
        return false;
    FunctionId function = find_method(reader, damage_final_name(reader->parse, line));
    Method *method = &reader->methods.items[function];
    parse_keep_line(reader->parse, function);
    if (is_entry) {
        row.total = first.self;
        row.total_percent = first.self_percent;
        start_entry(reader, function);
    }
    reader->has_flat_rows |= !is_entry;
    accumulate(reader->parse->builder, is_entry ? &method->graph : &method->flat, row);
    return true;
}

static bool read_neighbour(Reader *reader, Text line) {
    Text count = text_take_last_word(&line);
    int64_t slices = 0;
    if (!reader->in_graph || !line.length || !text_take_prefix(&count, "(") ||
        !text_take_suffix(&count, ")") || !text_to_digits(count, &slices))
        return false;
    ARRAY_PUSH(reader->neighbours, (Neighbour){find_method(reader, line), slices});
    return true;
}

static void read_total(Reader *reader, Text line) {
    if (text_take_digits(&line, &reader->total) && text_take_phrase(&line, ","))
        builder_fact(reader->parse->builder, "Clocks", text_take_word(&line));
}

static bool is_flat_title(Text line) {
    return text_starts_with_phrase(line, "=== FLAT PROFILE ===");
}

static bool is_graph_title(Text line) {
    return text_starts_with_phrase(line, "=== CALL GRAPH ===");
}

static bool is_heading(Text line) {
    return text_starts_with_phrase(line, "% time slices ");
}

static bool starts_second_run(const Reader *reader, Text line) {
    if (text_starts_with_phrase(line, "Total slices:") || is_flat_title(line))
        return reader->has_flat_rows || reader->has_entries;
    if (is_heading(line))
        return reader->has_entries || (reader->has_flat_rows && !text_contains(line, "self"));
    return false;
}

static void read_line(Reader *reader, Text line) {
    if (text_take_phrase(&line, "Total slices:")) {
        read_total(reader, line);
    } else if (is_flat_title(line) || is_graph_title(line) || is_heading(line)) {
        reader->in_table = true;
        reader->in_graph = is_graph_title(line) || text_contains(line, "self");
        reader->gap = (Gap){0};
        if (is_heading(line))
            parse_keep_line(reader->parse, NO_ID);
    } else if (reader->in_graph && is_rule(line)) {
        gap_close(&reader->gap, reader->parse);
        end_entry(reader);
    } else if (reader->in_table && (read_row(reader, line) || read_neighbour(reader, line))) {
        gap_close(&reader->gap, reader->parse);
    } else if (reader->in_table) {
        gap_widen(&reader->gap, reader->parse);
    }
}

static int64_t estimate_total(Reader *reader, MetricId metric) {
    ReportRow largest = {.self_percent = 0};
    ARRAY_EACH (method, reader->methods) {
        ReportRow row = method->flat.self != ABSENT ? method->flat : method->graph;
        if (row.self_percent > largest.self_percent)
            largest = row;
    }
    if (largest.self_percent == 0)
        return ABSENT;
    builder_note(reader->parse->builder, "The report lacks its \"Total slices\" line, so the total "
                                         "is estimated from its percentages.");
    return builder_amount(reader->parse->builder, metric,
                          (double)largest.self * 100 / largest.self_percent);
}

static bool is_collector(Text name) {
    return text_is(name, "GC") || text_is(name, "VM.garbage_collection");
}

/* Returns the slices that lie within the total. */
static int64_t store_rows(Reader *reader, MetricId metric) {
    Builder *builder = reader->parse->builder;
    const Profile *profile = builder_profile(builder);
    int64_t listed = 0;
    for (FunctionId function = 0; function < reader->methods.count; function++) {
        const Method *method = &reader->methods.items[function];
        ReportRow row = method->flat.self != ABSENT ? method->flat : method->graph;
        if (row.self == ABSENT)
            continue;
        row.frame = builder_entry(builder, function);
        row.total = method->graph.total;
        row.total_percent = method->graph.total_percent;
        builder_add_row(builder, metric, &row);
        if (!is_collector(profile_text(profile, profile->functions.items[function].name)))
            listed = builder_sum(builder, listed, row.self);
        else if (row.self > 0)
            builder_note(builder, "Rubinius counts GC outside its total, so the percentages can "
                                  "add up to more than 100.");
    }
    return listed;
}

static void store(Reader *reader) {
    Builder *builder = reader->parse->builder;
    MetricId id = builder_metric(builder, text_of("slices"), text_of("slices"),
                                 reader->has_entries ? SHAPE_ARCS_CALLEE_SELF : SHAPE_FLAT);
    int64_t total = reader->total != ABSENT ? reader->total : estimate_total(reader, id);
    int64_t listed = store_rows(reader, id);
    Metric *metric = builder_metric_at(builder, id);
    metric->stated_total = total;
    metric->sample_count = MAX(reader->total, 0);
    if (listed && total > listed) {
        ReportRow rest = report_row(builder_entry(builder, builder_unlisted(builder)));
        rest.self = total - listed;
        metric->omits_rows = true;
        builder_add_row(builder, id, &rest);
    }
    for (ArcId arc = 0; arc < reader->mentions.count; arc++) {
        Mentions mentions = reader->mentions.items[arc];
        builder_add_arc_cost(builder, arc, id, MAX(mentions.among_callers, mentions.among_callees),
                             ABSENT);
    }
}

static void parse_rubinius(Parse *parse) {
    Reader reader = {.parse = parse, .primary = NO_ID, .total = ABSENT};
    for (Text line; lines_next(&parse->lines, &line);) {
        line = text_trim_start(line);
        if (starts_second_run(&reader, line)) {
            damage_note_second_run(parse);
            break;
        }
        read_line(&reader, line);
    }
    if (reader.primary != NO_ID || reader.neighbours.count)
        parse_cut_off(parse);
    end_entry(&reader);
    store(&reader);
    ARRAY_FREE(reader.methods);
    ARRAY_FREE(reader.mentions);
    ARRAY_FREE(reader.neighbours);
}

static Score probe(const Preview *preview) {
    for (Text rest = preview->lines; rest.length;) {
        Text line = text_take_until(&rest, '\n');
        if (is_heading(line) || is_flat_title(line))
            return SCORE_CERTAIN;
    }
    return SCORE_NONE;
}

const Format RUBINIUS_FORMAT = {
    .name = "rubinius",
    .description = "the Rubinius sampler's flat profile and call graph",
    .recording = "PROFILE_FULL=1 rubinius -p script.rb",
    .advice = "Set PROFILE_FULL=1, and keep the report's CALL GRAPH section, to get callers.",
    .probe = probe,
    .parse = parse_rubinius,
};
