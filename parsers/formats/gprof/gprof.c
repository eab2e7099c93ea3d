/* gprof's text report: GNU, BSD, macOS, AIX and Xtensa. */
#include "parsers/formats/gprof/gprof_lines.h"
#include "parsers/formats/gprof/gprof_report.h"
#include "parsers/shared/table_text.h"

enum { CONVINCING_ROWS = 2 };

static bool is_underlined(Text rest) {
    Text line = {0};
    while (rest.length && !line.length)
        line = text_trim(text_take_until(&rest, '\n'));
    return is_rule(line);
}

/* Rubinius' instrumenter copies gprof's layout for figures that mean something else. It underlines
 * its headings, and its names are Ruby's. */
static Score probe(const Preview *preview) {
    size_t rows = 0;
    double cumulative = NAN;
    for (Text rest = preview->lines; rest.length;) {
        Text line = text_trim_start(text_take_until(&rest, '\n'));
        Text unit;
        double total = 0;
        GprofFlatLine row;
        GprofGraphLine primary;
        if (gprof_granularity(line, &total) ||
            text_starts_with_phrase(line, "Each sample counts as"))
            return SCORE_CERTAIN;
        if (gprof_flat_heading(line, &unit) || gprof_graph_heading(line))
            return is_underlined(rest) ? SCORE_NONE : SCORE_CERTAIN;
        if (gprof_flat_line(line, &row)) {
            if (is_ruby_method(row.label))
                return SCORE_NONE;
            rows += row.percent <= 101 && fabs(cumulative + row.self - row.cumulative) < 0.015;
            cumulative = row.cumulative;
        } else if (gprof_primary_line(line, &primary)) {
            if (is_ruby_method(primary.label))
                return SCORE_NONE;
            rows += CONVINCING_ROWS;
        }
    }
    return rows >= CONVINCING_ROWS ? SCORE_LIKELY : rows ? SCORE_POSSIBLE : SCORE_NONE;
}

void gprof_parse(Parse *parse, GmonPlaces *places) {
    GprofReport report;
    gprof_read(parse, &report);
    gprof_merge_arcs(&report);
    gprof_pair_tables(&report);
    id_map_free(&report.node_by_index);
    gprof_store(parse, &report, places);
    ARRAY_FREE(report.rows);
    ARRAY_FREE(report.nodes);
    ARRAY_FREE(report.arcs);
}

static void parse_gprof(Parse *parse) {
    gprof_parse(parse, NULL);
}

const Format GPROF_FORMAT = {
    .name = "gprof",
    .description = "gprof's flat profile and call graph",
    .recording = "cc -pg prog.c && ./a.out && gprof a.out > gprof.out",
    .advice = "Compile and link with -pg, and run gprof without -p, to get its call graph.",
    .row_shape = "figures with decimal points, and then a name",
    .lines_advice = "For lines, open the program with its gmon.out, or the output of gprof -l.",
    .probe = probe,
    .parse = parse_gprof,
};
