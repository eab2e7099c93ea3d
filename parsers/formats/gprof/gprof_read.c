/* Reads the lines of a gprof report into its two tables. */
#include "parsers/formats/gprof/gprof_lines.h"
#include "parsers/formats/gprof/gprof_report.h"
#include "parsers/shared/damage.h"
#include "parsers/shared/table_text.h"

typedef enum { IN_PROSE, IN_FLAT_PROFILE, IN_CALL_GRAPH } Section;

typedef struct {
    Parse *parse;
    GprofReport *report;
    Section section;
    Gap gap;
    double scale;           /* Xtensa prints thousands of cycles */
    double announced_total; /* for the table that comes next */
    Buffer previous;        /* the last line of prose, which may be the top of a heading */
    size_t previous_number;
    bool second_run;
    /* VTune counts no calls, and separates entries with blank lines where gprof has dashes. */
    bool counts_calls;
    size_t blanks;  /* just before this line */
    size_t spacing; /* the blank lines that pasting put within an entry */

    /* The call graph entry being read. */
    bool has_primary;
    bool is_recursive;    /* its own line counts the calls to itself */
    uint32_t primary;     /* NO_ID for a cycle as a whole */
    GprofArcs neighbours; /* with the node in `callee`, until its side is known */
} Reader;

static GprofItem new_item(Reader *reader, Text text) {
    Builder *builder = reader->parse->builder;
    GprofLabel label = gprof_label(text);
    reader->report->by_line |= label.file.length > 0;
    return (GprofItem){.symbol = builder_string(builder, label.symbol),
                       .file = label.file.length ? builder_string(builder, label.file) : 0,
                       .line = label.line,
                       .cycle = label.cycle,
                       .address = label.address,
                       .index = label.index,
                       .calls = ABSENT,
                       .self = NAN,
                       .children = NAN,
                       .excerpt = NO_ID,
                       .partner = NO_ID};
}

/* Keeps the line as an excerpt. Its function is set later, once the functions exist. */
static uint32_t keep_row(Reader *reader) {
    parse_keep_line(reader->parse, NO_ID);
    return (uint32_t)builder_profile(reader->parse->builder)->excerpts.count - 1;
}

static void attach_neighbours(Reader *reader, bool are_callers) {
    GprofArcs *arcs = are_callers ? &reader->report->arcs : &reader->report->callee_lines;
    for (size_t i = 0; reader->primary != NO_ID && i < reader->neighbours.count; i++) {
        GprofArc arc = reader->neighbours.items[i];
        arc.caller = are_callers ? arc.callee : reader->primary;
        arc.callee = are_callers ? reader->primary : arc.callee;
        if (arc.caller != arc.callee || !reader->is_recursive)
            ARRAY_PUSH(*arcs, arc);
    }
    reader->neighbours.count = 0;
}

static void end_entry(Reader *reader) {
    attach_neighbours(reader, false);
    reader->has_primary = false;
    reader->primary = NO_ID;
}

static void leave_section(Reader *reader) {
    if (reader->has_primary ? reader->counts_calls : reader->neighbours.count > 0)
        parse_cut_off(reader->parse);
    end_entry(reader);
    reader->gap = (Gap){0};
    reader->section = IN_PROSE;
}

static void continue_section(Reader *reader, Section section) {
    if (reader->section != section)
        leave_section(reader);
    reader->section = section;
    gap_close(&reader->gap, reader->parse);
}

static void read_flat_row(Reader *reader, const GprofFlatLine *line) {
    GprofReport *report = reader->report;
    double cumulative = line->cumulative * reader->scale;
    if (cumulative < report->last_cumulative ||
        (report->rows.count && reader->section == IN_PROSE)) {
        reader->second_run = true;
        return;
    }
    continue_section(reader, IN_FLAT_PROFILE);
    GprofItem row = new_item(reader, damage_final_name(reader->parse, line->label));
    row.percent = line->percent;
    row.self = line->self * reader->scale;
    row.calls = line->calls;
    row.excerpt = keep_row(reader);
    if (!report->rows.count) {
        report->flat_total = row.index ? reader->announced_total : NAN;
        reader->announced_total = NAN;
    }
    report->last_cumulative = cumulative;
    ARRAY_PUSH(report->rows, row);
}

/* A name is looked at only the first time that its index appears. */
static uint32_t find_node(Reader *reader, const GprofGraphLine *line) {
    GprofReport *report = reader->report;
    uint32_t node = id_map_number(&report->node_by_index, (uint64_t)line->index);
    if (node == report->nodes.count)
        ARRAY_PUSH(report->nodes, new_item(reader, line->label));
    return node;
}

static void fill_entry(Reader *reader, GprofItem *node, const GprofGraphLine *line) {
    node->percent = line->percent;
    node->self = line->self * reader->scale;
    node->children = line->children * reader->scale;
    node->calls = line->calls;
    node->excerpt = keep_row(reader);
    reader->report->entries++;
    if (reader->is_recursive)
        ARRAY_PUSH(reader->report->arcs,
                   (GprofArc){reader->primary, reader->primary, line->recursive_calls, NAN, NAN});
}

static bool is_whole_cycle(const GprofGraphLine *line) {
    return gprof_cycle_mark(line->label) != 0;
}

static void read_primary(Reader *reader, const GprofGraphLine *line) {
    GprofReport *report = reader->report;
    continue_section(reader, IN_CALL_GRAPH);
    if (!report->entries && !isnan(reader->announced_total)) {
        report->graph_total = reader->announced_total;
        reader->announced_total = NAN;
    }
    uint32_t node = is_whole_cycle(line) ? NO_ID : find_node(reader, line);
    if (node != NO_ID && gprof_is_printed(&report->nodes.items[node])) {
        reader->neighbours.count = 0;
        reader->second_run = true;
        return;
    }
    if (reader->has_primary && reader->neighbours.count) {
        damage_note_missing_rules(reader->parse);
        reader->neighbours.count = 0;
    }
    reader->has_primary = true;
    reader->spacing = reader->blanks;
    reader->counts_calls |= line->calls != ABSENT;
    reader->primary = node;
    reader->is_recursive = line->recursive_calls != ABSENT;
    attach_neighbours(reader, true);
    if (node != NO_ID)
        fill_entry(reader, &report->nodes.items[node], line);
}

static void read_arc(Reader *reader, const GprofGraphLine *line) {
    reader->counts_calls |= line->calls != ABSENT;
    if (!reader->counts_calls && reader->has_primary && reader->blanks > reader->spacing)
        end_entry(reader);
    continue_section(reader, IN_CALL_GRAPH);
    if (!is_whole_cycle(line))
        ARRAY_PUSH(reader->neighbours,
                   (GprofArc){NO_ID, find_node(reader, line), line->calls,
                              line->self * reader->scale, line->children * reader->scale});
}

/* A translated `<spontaneous>` is accepted only at the start of an entry, where that line belongs,
 * so that other text in angle brackets does not end an entry. */
static bool is_spontaneous(const Reader *reader, Text line) {
    return text_is(line, "<spontaneous>") ||
           (gprof_is_mark(line) && !reader->has_primary && !reader->neighbours.count);
}

static bool read_table_line(Reader *reader, Text line) {
    GprofGraphLine graph_line;
    GprofFlatLine flat_line;
    /* A bare count and a bracket could be prose. */
    if (gprof_arc_line(line, &graph_line) &&
        (reader->section == IN_CALL_GRAPH || !isnan(graph_line.self))) {
        read_arc(reader, &graph_line);
    } else if (gprof_primary_line(line, &graph_line)) {
        read_primary(reader, &graph_line);
    } else if (gprof_flat_line(line, &flat_line)) {
        read_flat_row(reader, &flat_line);
    } else if (reader->section == IN_CALL_GRAPH &&
               (is_rule(line) || is_spontaneous(reader, line))) {
        gap_close(&reader->gap, reader->parse);
        end_entry(reader);
    } else {
        return false;
    }
    return true;
}

static void start_table(Reader *reader, Section section, size_t rows_so_far) {
    reader->second_run = rows_so_far > 0;
    if (reader->second_run)
        return;
    leave_section(reader);
    reader->section = section;
    reader->scale = 1;
    Text above = buffer_text(&reader->previous);
    if (text_contains(above, "cumulative") || text_contains(above, "called/total"))
        builder_excerpt(reader->parse->builder, NO_ID, reader->previous_number, above);
    parse_keep_line(reader->parse, NO_ID);
}

static bool read_scale(Reader *reader, Text line) {
    static const char *const PREFIXES[] = {"(K)", "(M)", "(G)"};
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++)
        if (reader->section != IN_PROSE && text_starts_with(line, PREFIXES[i])) {
            reader->scale = pow(1000, (double)i + 1);
            reader->report->precision = MAX(reader->report->precision, reader->scale / 100);
            return true;
        }
    return false;
}

static bool read_heading(Reader *reader, Text line) {
    GprofReport *report = reader->report;
    Builder *builder = reader->parse->builder;
    Text unit;
    if (gprof_flat_heading(line, &unit)) {
        start_table(reader, IN_FLAT_PROFILE, report->rows.count);
        if (!reader->second_run)
            report->unit = builder_string(builder, unit);
    } else if (gprof_graph_heading(line)) {
        reader->counts_calls = true;
        start_table(reader, IN_CALL_GRAPH, report->entries);
        if (!report->unit && !text_contains(line, "time"))
            report->unit = builder_string(builder, text_of("cycles"));
    } else if (read_scale(reader, line) || text_starts_with_phrase(line, "called/total children")) {
        parse_keep_line(reader->parse, NO_ID);
    } else {
        return false;
    }
    return true;
}

static void read_prose(Reader *reader, Text line) {
    GprofReport *report = reader->report;
    if (gprof_granularity(line, &reader->announced_total) ||
        text_starts_with_phrase(line, "Index by function name")) {
        leave_section(reader);
    } else if (!report->rows.count && text_take_phrase(&line, "Each sample counts as")) {
        text_take_suffix(&line, ".");
        builder_fact(reader->parse->builder, "Sample period", line);
        text_take_decimal(&line, &report->sample_period);
    } else if (reader->section != IN_PROSE) {
        gap_widen(&reader->gap, reader->parse);
    }
    buffer_clear(&reader->previous);
    buffer_add(&reader->previous, reader->parse->lines.current);
    reader->previous_number = reader->parse->lines.number;
}

void gprof_read(Parse *parse, GprofReport *report) {
    *report = (GprofReport){.flat_total = NAN, .graph_total = NAN, .precision = 0.01};
    Reader reader = {
        .parse = parse, .report = report, .scale = 1, .announced_total = NAN, .primary = NO_ID};
    for (Text line; !reader.second_run && lines_next(&parse->lines, &line);) {
        line = text_trim_start(line);
        if (line.length && !read_table_line(&reader, line) && !read_heading(&reader, line))
            read_prose(&reader, line);
        reader.blanks = line.length ? 0 : reader.blanks + 1;
    }
    if (reader.second_run)
        damage_note_second_run(parse);
    else if (reader.section == IN_CALL_GRAPH && report->entries < report->rows.count)
        parse_cut_off(parse);
    leave_section(&reader);
    buffer_free(&reader.previous);
    ARRAY_FREE(reader.neighbours);
}
