/* The text that Python's pstats prints: print_stats, print_callers and print_callees. */
#include "model/base/id_map.h"
#include "parsers/shared/damage.h"
#include "parsers/shared/table_text.h"

enum { HALF_MILLISECOND = NANOSECONDS / 2000 };

/* The figures that start a row or an arc. */
typedef struct {
    int64_t calls;
    double self, total;
} Figures;

typedef enum { SECTION_STATS, SECTION_CALLERS, SECTION_CALLEES } Section;

typedef struct {
    Parse *parse;
    MetricId metric;
    Section section;
    FunctionId subject;  /* whose callers or callees are being listed */
    IdMap rows;          /* numbers the functions that have a row */
    ARRAY(Figures) seen; /* by that number */
    Figures summary;
    double longest;
    bool has_summary, reduced;
    bool sampled; /* the first column counts samples, not calls */
    Gap gap;
} Reader;

/* `721/1` is all calls, then those that were not recursive. */
static bool take_calls(Text *line, int64_t *calls, int64_t *primitive) {
    Text word = text_take_word(line);
    if (!text_take_digits(&word, calls))
        return false;
    *primitive = *calls;
    return !word.length || (text_take_prefix(&word, "/") && text_to_digits(word, primitive));
}

/* A time per call is left blank where there are no calls to divide by. */
static bool take_row(Text *line, Figures *row) {
    int64_t primitive = 0;
    double per_call = 0;
    return take_calls(line, &row->calls, &primitive) && take_pointed_number(line, &row->self) &&
           (!row->calls || take_pointed_number(line, &per_call)) &&
           take_pointed_number(line, &row->total) &&
           (!primitive || take_pointed_number(line, &per_call)) && line->length;
}

static bool take_arc(Text *line, Figures *arc) {
    int64_t primitive = 0;
    return take_calls(line, &arc->calls, &primitive) && take_pointed_number(line, &arc->self) &&
           take_pointed_number(line, &arc->total) && line->length;
}

typedef struct {
    Text file, name;
    int64_t line;
} Label;

/* `profile` names a row after the statement that it ran, which may have parentheses of its own. */
static size_t closing_parenthesis(Text text) {
    size_t depth = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (text.start[i] == '(')
            depth++;
        else if (text.start[i] == ')' && !depth--)
            return i;
    }
    return text_find_last_byte(text, ')');
}

/* `file:line(name)` or `{built-in}`. Whatever follows it is someone's remark. */
static bool read_label(Text text, Label *label) {
    *label = (Label){text_of(""), text, 0};
    if (text_first(text) == '{') {
        size_t end = text_find_byte(text, '}');
        label->name = text_before(text, end + 1);
        return end != TEXT_NOT_FOUND;
    }
    for (Text rest = text; rest.length;) {
        Text part = text_take_until(&rest, ':');
        Text name = rest;
        if (text_take_digits(&name, &label->line) && text_take_prefix(&name, "(")) {
            size_t end = closing_parenthesis(name);
            label->file = text_before(text, (size_t)(part.start - text.start) + part.length);
            label->name = text_before(name, end);
            return end != TEXT_NOT_FOUND && label->line <= UINT32_MAX;
        }
    }
    return false;
}

static FunctionId add_function(Builder *builder, const Label *label) {
    Function function = {.name = builder_string(builder, label->name),
                         .file = builder_string(builder, label->file),
                         .line = (uint32_t)label->line};
    return builder_function(builder, &function);
}

static bool read_summary(Text line, Figures *summary) {
    if (!text_to_digits(text_take_word(&line), &summary->calls) ||
        !text_take_phrase(&line, "function calls") || !text_take_suffix(&line, "seconds"))
        return false;
    line = text_trim(line);
    text_take_suffix(&line, "CPU");
    return text_to_decimal(text_take_last_word(&line), &summary->total) && summary->total >= 0;
}

static bool is_sampled_heading(Text line) {
    return text_starts_with_phrase(line, "nsamples tottime persample cumtime persample");
}

static bool is_heading(Text line) {
    return text_starts_with_phrase(line, "ncalls tottime percall cumtime percall") ||
           is_sampled_heading(line);
}

static size_t decimals_of(Text number) {
    text_take_until(&number, '.');
    return number.length;
}

/* The table that profiling.sampling prints itself has rows of the same shape, with percentages
 * where the times would be. Those have one decimal, and times three. */
static bool is_sampler_row(Text line) {
    Text samples = text_take_word(&line);
    Text percent = text_take_word(&line);
    Text time = text_take_word(&line);
    return text_contains(samples, "/") && decimals_of(percent) == 1 && decimals_of(time) == 3;
}

static Section section_of(Text line) {
    if (!text_take_phrase(&line, "Function "))
        return SECTION_STATS;
    if (text_starts_with_phrase(line, "was called by..."))
        return SECTION_CALLERS;
    return text_starts_with(line, "called...") ? SECTION_CALLEES : SECTION_STATS;
}

static bool same_figures(Figures a, Figures b) {
    return a.calls == b.calls && a.self == b.self && a.total == b.total;
}

/* One run is often printed in several orders. False if the row belongs to another run. */
static bool add_row(Reader *reader, Figures figures, Text name) {
    Parse *parse = reader->parse;
    Builder *builder = parse->builder;
    Label label;
    if (!read_label(name, &label)) {
        label = (Label){text_of(""), damage_final_name(parse, name), 0};
        if (!parse->lines.unterminated)
            builder_warn(builder, "Some names are incomplete, perhaps because lines were wrapped. "
                                  "Save the report to a file.");
    }
    FunctionId function = add_function(builder, &label);
    uint32_t number = id_map_number(&reader->rows, function);
    if (number == reader->seen.count)
        ARRAY_PUSH(reader->seen, figures);
    else if (label.line || text_last(label.name) == '}')
        return same_figures(reader->seen.items[number], figures);
    ReportRow row = report_row(builder_entry(builder, function));
    row.calls = reader->sampled ? ABSENT : figures.calls;
    row.self = builder_amount(builder, reader->metric, figures.self);
    row.total = builder_amount(builder, reader->metric, figures.total);
    builder_add_row(builder, reader->metric, &row);
    parse_keep_line(parse, function);
    reader->longest = MAX(reader->longest, figures.total);
    return true;
}

/* An arc is printed among both the callers and the callees. */
static void add_arc(Reader *reader, FunctionId other, Figures figures) {
    Builder *builder = reader->parse->builder;
    bool is_caller = reader->section == SECTION_CALLERS;
    ArcId arc = builder_arc(builder, builder_entry(builder, is_caller ? other : reader->subject),
                            is_caller ? reader->subject : other, 0);
    if (column_get(&builder_profile(builder)->arc_calls, arc) != ABSENT)
        return;
    builder_add_arc_calls(builder, arc, figures.calls);
    builder_add_arc_cost(builder, arc, reader->metric,
                         builder_amount(builder, reader->metric, figures.self),
                         builder_amount(builder, reader->metric, figures.total));
    builder_metric_at(builder, reader->metric)->shape = SHAPE_ARCS_PARTIAL;
}

static bool starts_with_arc(Text line) {
    return take_arc(&line, &(Figures){0});
}

static bool read_arc_line(Reader *reader, Text line) {
    Builder *builder = reader->parse->builder;
    size_t arrow = text_find(line, reader->section == SECTION_CALLERS ? " <-" : " ->");
    Label label;
    Figures figures;
    if (arrow != TEXT_NOT_FOUND && !starts_with_arc(line) &&
        read_label(text_before(line, arrow), &label)) {
        reader->subject = add_function(builder, &label);
        line = text_trim(text_from(line, arrow + strlen(" <-")));
        if (!line.length)
            return true;
    }
    if (reader->subject == NO_ID || !take_arc(&line, &figures) || !read_label(line, &label)) {
        reader->subject = NO_ID; /* the line may have named a new one */
        return false;
    }
    add_arc(reader, add_function(builder, &label), figures);
    return true;
}

static void start_section(Reader *reader, Section section) {
    reader->section = section;
    reader->subject = NO_ID;
    reader->gap = (Gap){0};
}

/* False where another run starts. */
static bool read_line(Reader *reader, Text line) {
    Parse *parse = reader->parse;
    Figures figures = {0};
    Text name = line;
    if (read_summary(line, &figures)) {
        if (reader->seen.count && !(reader->has_summary && same_figures(figures, reader->summary)))
            return false;
        reader->summary = figures;
        reader->has_summary = true;
    } else if (is_heading(line) || section_of(line) != SECTION_STATS) {
        start_section(reader, section_of(line));
        reader->sampled |= is_sampled_heading(line);
        if (is_heading(line) && !reader->seen.count)
            parse_keep_line(parse, NO_ID);
    } else if (text_starts_with_phrase(line, "List reduced from")) {
        reader->reduced |= !reader->seen.count;
    } else if (!line.length || text_starts_with_phrase(line, "ncalls tottime cumtime")) {
        return true;
    } else if (reader->section == SECTION_STATS && take_row(&name, &figures)) {
        if (is_sampler_row(line))
            error_set(parse->error, "the table of Python's profiling.sampling is not read; record "
                                    "with its --collapsed option");
        gap_close(&reader->gap, parse);
        return add_row(reader, figures, name);
    } else if (reader->section != SECTION_STATS && read_arc_line(reader, line)) {
        gap_close(&reader->gap, parse);
    } else if (reader->seen.count) {
        gap_widen(&reader->gap, parse);
    }
    return true;
}

static void store_total(Reader *reader) {
    Builder *builder = reader->parse->builder;
    Metric *metric = builder_metric_at(builder, reader->metric);
    metric->omits_rows = reader->reduced || !reader->has_summary;
    if (reader->has_summary) {
        metric->stated_total = builder_amount(builder, reader->metric, reader->summary.total);
    } else {
        int64_t longest = builder_amount(builder, reader->metric, reader->longest);
        metric->stated_total = MAX(metric->sum, longest);
        builder_note(builder, "The report lacks its \"function calls in ... seconds\" line, so the "
                              "total is the least that its rows allow.");
    }
    int64_t rounding = ((int64_t)reader->seen.count + 1) * HALF_MILLISECOND;
    if (!metric->stated_total)
        builder_note(builder, "The run took under a millisecond, so only its calls are known.");
    else if (metric->sum - rounding > metric->stated_total)
        builder_warn(builder, "The rows add up to more than the stated total, so shares are too "
                              "high. Go by the times.");
    if (reader->sampled)
        builder_note(
            builder,
            "This profile is sampled: each row is one line of a function, and calls are unknown.");
    builder_add_remainder(builder, reader->metric, rounding);
}

static void parse_pstats(Parse *parse) {
    Reader reader = {.parse = parse, .subject = NO_ID};
    reader.metric =
        builder_metric(parse->builder, text_of("time"), text_of(UNIT_SECONDS), SHAPE_FLAT);
    for (Text line; lines_next(&parse->lines, &line);) {
        if (!read_line(&reader, text_trim_start(line))) {
            damage_note_second_run(parse);
            break;
        }
    }
    if (reader.seen.count)
        store_total(&reader);
    else if (reader.section != SECTION_STATS)
        error_set(parse->error, "it lists callers or callees without the functions' own times; "
                                "call print_stats() as well");
    id_map_free(&reader.rows);
    ARRAY_FREE(reader.seen);
}

static Score probe(const Preview *preview) {
    Score score = SCORE_NONE;
    for (Text rest = preview->lines; rest.length;) {
        Text line = text_trim_start(text_take_until(&rest, '\n'));
        Figures figures;
        Label label;
        if (is_heading(line) || section_of(line) != SECTION_STATS)
            return SCORE_CERTAIN;
        if (take_row(&line, &figures) && read_label(line, &label))
            score = SCORE_LIKELY;
    }
    return score;
}

const Format PSTATS_FORMAT = {
    .name = "pstats",
    .description = "the text of Python's cProfile, profile and pstats",
    .recording = "python3 -m cProfile script.py > profile.txt",
    .advice = "For callers, call print_callers() after print_stats() on the pstats.Stats.",
    .probe = probe,
    .parse = parse_pstats,
};
