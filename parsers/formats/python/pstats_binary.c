/* The file that Python's profilers dump for pstats: a marshalled dictionary from (file, line, name)
 * to (primitive calls, calls, self, total, callers). */
#include "parsers/formats/python/marshal.h"

#include "model/base/id_map.h"

#include <inttypes.h>

enum { FUNCTION_ITEMS = 3, CALL_ITEMS = 4, ROW_ITEMS = 5 };

/* The kinds of container that the file may refer to again. A meaning is one of these and an id. */
enum { A_FUNCTION, A_CALL, NO_CALLERS };

typedef struct {
    double numbers[CALL_ITEMS];
} Figures;

/* A row starts with its primitive calls, and a caller with all of its calls. */
enum { CALLER_CALLS, ROW_CALLS, SELF, TOTAL };

typedef struct {
    Marshal marshal;
    Builder *builder;
    MetricId metric;
    ARRAY(Figures) shared_calls;
    Buffer name;
    double interval;       /* between samples, if the rows are of samples */
    bool has_bare_counts;  /* for callers, in place of four figures */
    bool has_profiler_row; /* which the `profile` module writes first */
    bool is_marked_sampled;
} Reader;

static bool is_known_as(MarshalValue value, uint32_t kind) {
    return value.kind == MARSHAL_KNOWN && value.meaning >> 32 == kind;
}

static bool is_tuple_of(MarshalValue value, uint32_t count) {
    return value.kind == MARSHAL_TUPLE && value.count == count;
}

static Text text_at(const Reader *reader, StringId id) {
    return profile_text(builder_profile(reader->builder), id);
}

/* As pstats prints it, so that the two forms of a profile can be compared. */
static Function built_in(Reader *reader, StringId spelled) {
    Text name = text_at(reader, spelled);
    if (!text_take_prefix(&name, "<") || !text_take_suffix(&name, ">"))
        return (Function){.name = spelled};
    buffer_clear(&reader->name);
    buffer_printf(&reader->name, "{%.*s}", TEXT_ARGS(name));
    return (Function){.name = builder_string(reader->builder, buffer_text(&reader->name))};
}

/* NO_ID unless the value starts a function's key, or refers to one. */
static FunctionId read_function(Reader *reader, MarshalValue key) {
    if (!is_tuple_of(key, FUNCTION_ITEMS))
        return is_known_as(key, A_FUNCTION) ? (FunctionId)key.meaning : NO_ID;
    MarshalValue file = marshal_next(&reader->marshal);
    MarshalValue line = marshal_next(&reader->marshal);
    MarshalValue name = marshal_next(&reader->marshal);
    if (file.kind != MARSHAL_STRING || line.kind != MARSHAL_NUMBER)
        return NO_ID;
    bool is_profilers = text_is(text_at(reader, file.string), "profile") && line.number == 0;
    if (name.kind == MARSHAL_OTHER && is_profilers)
        name.string = builder_string(reader->builder, text_of("<script>"));
    else if (name.kind != MARSHAL_STRING)
        return NO_ID;
    reader->has_profiler_row |= is_profilers;
    Function function = {.name = name.string,
                         .file = file.string,
                         .line = line.number > 0 && line.number < INT32_MAX ? (uint32_t)line.number
                                                                            : 0};
    if (text_is(text_at(reader, file.string), "~"))
        function = built_in(reader, name.string);
    FunctionId id = builder_function(reader->builder, &function);
    marshal_remember(&reader->marshal, key, id_pair(A_FUNCTION, id));
    return id;
}

static bool is_figure(MarshalValue value) {
    return value.kind == MARSHAL_NUMBER && fabs(value.number) < 0x1p62;
}

static bool read_figures(Reader *reader, Figures *figures) {
    for (size_t i = 0; i < CALL_ITEMS; i++) {
        MarshalValue value = marshal_next(&reader->marshal);
        if (!is_figure(value))
            return false;
        figures->numbers[i] = value.number;
    }
    return true;
}

static int64_t time_of(Reader *reader, double seconds) {
    return builder_amount(reader->builder, reader->metric, seconds);
}

static bool read_caller(Reader *reader, FunctionId caller, FunctionId callee) {
    Builder *builder = reader->builder;
    MarshalValue value = marshal_next(&reader->marshal);
    Figures call = {{value.number}};
    if (is_known_as(value, A_CALL)) {
        call = reader->shared_calls.items[(uint32_t)value.meaning];
    } else if (!is_figure(value)) {
        if (!is_tuple_of(value, CALL_ITEMS) || !read_figures(reader, &call))
            return false;
        marshal_remember(&reader->marshal, value,
                         id_pair(A_CALL, (uint32_t)reader->shared_calls.count));
        if (value.slot != NO_ID)
            ARRAY_PUSH(reader->shared_calls, call);
    }
    ArcId arc = builder_new_arc(builder, builder_entry(builder, caller), callee, 0);
    builder_add_arc_calls(builder, arc, (int64_t)call.numbers[CALLER_CALLS]);
    reader->has_bare_counts |= is_figure(value);
    if (!is_figure(value))
        builder_add_arc_cost(builder, arc, reader->metric, time_of(reader, call.numbers[SELF]),
                             time_of(reader, call.numbers[TOTAL]));
    return true;
}

static bool read_callers(Reader *reader, FunctionId callee) {
    MarshalValue callers = marshal_next(&reader->marshal);
    if (callers.kind != MARSHAL_DICT)
        return is_known_as(callers, NO_CALLERS);
    MarshalValue key = marshal_next(&reader->marshal);
    if (key.kind == MARSHAL_END)
        marshal_remember(&reader->marshal, callers, id_pair(NO_CALLERS, 0));
    for (; key.kind != MARSHAL_END; key = marshal_next(&reader->marshal)) {
        FunctionId caller = read_function(reader, key);
        if (caller == NO_ID || !read_caller(reader, caller, callee))
            return false;
    }
    return true;
}

/* Python's sampler ends with the entry ('__sampled__',): True. */
static bool read_mark(Reader *reader) {
    MarshalValue name = marshal_next(&reader->marshal);
    reader->is_marked_sampled =
        name.kind == MARSHAL_STRING && text_is(text_at(reader, name.string), "__sampled__");
    return reader->is_marked_sampled && marshal_next(&reader->marshal).kind == MARSHAL_OTHER;
}

static bool read_entry(Reader *reader, MarshalValue key) {
    if (is_tuple_of(key, 1))
        return read_mark(reader);
    FunctionId function = read_function(reader, key);
    Figures figures;
    if (function == NO_ID || !is_tuple_of(marshal_next(&reader->marshal), ROW_ITEMS) ||
        !read_figures(reader, &figures))
        return false;
    ReportRow row = report_row(builder_entry(reader->builder, function));
    row.calls = (int64_t)figures.numbers[ROW_CALLS];
    row.self = time_of(reader, figures.numbers[SELF]);
    row.total = time_of(reader, figures.numbers[TOTAL]);
    builder_add_row(reader->builder, reader->metric, &row);
    if (row.calls > 0)
        reader->interval = figures.numbers[TOTAL] / (double)row.calls;
    return read_callers(reader, function);
}

/* The file turned out to be sampled, so the figures read as calls are counts of samples. */
static void reread_as_samples(Reader *reader) {
    Profile *profile = builder_profile(reader->builder);
    for (ArcId arc = 0; arc < profile->arc_calls.count; arc++)
        builder_add_arc_cost(
            reader->builder, arc, reader->metric, ABSENT,
            time_of(reader, (double)profile->arc_calls.items[arc] * reader->interval));
    ARRAY_FREE(profile->arc_calls);
    ARRAY_FREE(profile->calls);
    builder_note(reader->builder, "This profile is sampled: each row is one line of a function, "
                                  "and calls are unknown.");
}

static void describe_calls(Reader *reader, bool is_whole) {
    Metric *metric = builder_metric_at(reader->builder, reader->metric);
    if (!is_whole)
        metric->shape = SHAPE_ARCS_PARTIAL;
    if (reader->is_marked_sampled || (reader->has_bare_counts && !reader->has_profiler_row)) {
        reread_as_samples(reader);
    } else if (reader->has_bare_counts) {
        metric->shape = SHAPE_ARCS_PARTIAL;
        builder_note(reader->builder, "The profile module counts each caller's calls, but not "
                                      "their time. For that, use cProfile.");
    }
    if (is_whole)
        return;
    /* A truncated file lacks some self times, but its remaining totals still include them. */
    metric->stated_total = metric->sum;
    ARRAY_EACH (row, metric->printed)
        metric->stated_total = MAX(metric->stated_total, row->total);
    builder_add_remainder(reader->builder, reader->metric, 0);
}

static void parse_binary(Parse *parse) {
    Reader reader = {.marshal.parse = parse, .builder = parse->builder};
    Marshal *marshal = &reader.marshal;
    reader.metric =
        builder_metric(parse->builder, text_of("time"), text_of(UNIT_SECONDS), SHAPE_ARCS_MEASURED);
    bool is_whole = marshal_next(marshal).kind == MARSHAL_DICT;
    for (MarshalValue key; is_whole && (key = marshal_next(marshal)).kind != MARSHAL_END;)
        is_whole = read_entry(&reader, key);
    if (marshal->has_ended)
        parse_cut_off(parse);
    else if (!is_whole)
        error_set(parse->error,
                  "it is not what pstats reads, near byte %" PRIu64
                  "; copy it again, in binary mode",
                  marshal_offset(marshal));
    else if (marshal_has_more(marshal))
        builder_warn_incomplete(parse->builder, "More data follows the profile, and is not read. "
                                                "To add profiles up, name each of their files.");
    describe_calls(&reader, is_whole);
    marshal_free(marshal);
    ARRAY_FREE(reader.shared_calls);
    buffer_free(&reader.name);
}

/* A dictionary whose first key is a tuple of three, which starts with a string. */
static Score probe_binary(const Preview *preview) {
    enum { TYPE_BITS = 0x7f, LONGEST_START = 7 };
    char start[LONGEST_START + 1] = {0};
    for (size_t i = 0; i < MIN(preview->bytes.length, LONGEST_START); i++)
        start[i] = (char)(preview->bytes.start[i] & TYPE_BITS);
    const char *first = memcmp(start, "{)\3", 3) == 0         ? &start[3]
                        : memcmp(start, "{(\3\0\0\0", 6) == 0 ? &start[6]
                                                              : "";
    return *first && strchr("aAstuzZ", *first) ? SCORE_CERTAIN : SCORE_NONE;
}

const Format PSTATS_BINARY_FORMAT = {
    .name = "pstats-binary",
    .description = "the file that Python's cProfile saves, often *.prof",
    .recording = "python3 -m cProfile -o out.prof script.py",
    .probe = probe_binary,
    .parse = parse_binary,
};
