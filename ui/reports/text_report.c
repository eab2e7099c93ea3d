/* The plain-text report. Apart from names it is ASCII, so it is the same in every locale. */
#include "ui/reports/report.h"

#include "ui/content/describe.h"
#include "ui/content/prose.h"
#include "ui/content/source_file.h"
#include "ui/content/view.h"
#include "ui/text/changes.h"
#include "ui/text/display.h"

enum { DEEPEST_INDENT = 40 };

static void write_line(const Report *report, const char *colour, Buffer *line, FILE *out) {
    Buffer safe = {0};
    display_append(&safe, text_trim_end(buffer_text(line)));
    if (report->colour && colour)
        fprintf(out, "\033[%sm%s\033[m\n", colour, buffer_string(&safe));
    else
        fprintf(out, "%s\n", buffer_string(&safe));
    buffer_free(&safe);
    buffer_clear(line);
}

static void write_heading(const Report *report, Buffer *line, FILE *out) {
    Buffer lines = {0};
    report_describe(report, &lines);
    for (Text rest = buffer_text(&lines); rest.length;) {
        const char *colour = rest.length == lines.length ? "1" : NULL;
        buffer_add_string(line, "# ");
        buffer_add(line, text_take_until(&rest, '\n'));
        write_line(report, colour, line, out);
    }
    buffer_free(&lines);
}

static void add_name(const Outline *outline, const Node *node, const Notation *notation,
                     Buffer *line) {
    if (listing_text(node)) {
        buffer_printf(line, node->kind == ROW_INSTRUCTION ? "  %12s  %s" : "  %5s  %s",
                      listing_margin(node).text, listing_text(node));
        return;
    }
    int indent = (int)MIN(node->depth - 1, DEEPEST_INDENT);
    buffer_repeat(line, "  ", indent + 1);
    if (node->depth - 1 > DEEPEST_INDENT)
        buffer_printf(line, "[%u] ", node->depth);
    buffer_add_string(line, node->label->name);
    if (prose_of(node))
        return;
    describe_remarks(node, outline, notation, line);
    buffer_add_string(line, "  ");
    describe_place(node->label, node->label->file == NULL, line);
}

/* Wrapped at spaces, below the row's name. */
static void write_paragraphs(const Report *report, const Prose *prose, int indent, FILE *out) {
    enum { WIDTH = 100 };
    Buffer plain = {0};
    Buffer line = {0};
    for (size_t i = 0; i < MOST_PARAGRAPHS; i++) {
        prose_unmark(prose->paragraphs[i], &plain);
        buffer_add_byte(&plain, ' ');
    }
    for (Text rest = text_trim(buffer_text(&plain)); rest.length;) {
        buffer_repeat(&line, " ", indent);
        buffer_add(&line, display_take_line(&rest, WIDTH - indent));
        write_line(report, NULL, &line, out);
    }
    buffer_free(&line);
    buffer_free(&plain);
}

static const char *row_colour(const Outline *outline, const Node *node, const Notation *notation) {
    static const char *const GREEN_PLAIN_RED[] = {"32", NULL, "31"};
    if (node->change)
        return GREEN_PLAIN_RED[1 + change_direction(columns_lead_change(outline, node, notation),
                                                    notation->by_share)];
    double percent = node_figure(node, SORT_SELF).percent * notation->self_scale;
    return GREEN_PLAIN_RED[percent >= 5 ? 2 : percent < 0.5];
}

void report_write_text(const Report *report, FILE *out) {
    const Outline *outline = report->outline;
    Notation notation = notation_for(report->settings, study_summary(report->study));
    Columns columns = columns_choose(outline, &notation, FOR_REPORT, ROOM_IN_REPORTS);
    Buffer line = {0};
    if (report->is_sequel)
        fputc('\n', out);
    else
        write_heading(report, &line, out);
    if (notation.rows->preface) {
        buffer_add_string(&line, "# ");
        notation.rows->preface(study_summary(report->study), &line);
        write_line(report, NULL, &line, out);
    }
    for (size_t i = 0; i < columns.count; i++) {
        TableColumn *column = &columns.items[i];
        column->width = MAX(column->width + 2, (int)strlen(column->title) + 2);
        buffer_printf(&line, "%s%*s", i ? "" : "#", column->width - !i, column->title);
    }
    buffer_printf(&line, "  %s",
                  describe_rows_title(report->settings, study_summary(report->study)));
    write_line(report, "1", &line, out);
    if (!outline->tree->root.child_count && notation.rows->when_empty)
        fprintf(out, "  %s\n", notation.rows->when_empty);
    ARRAY_EACH (row, outline->rows) {
        for (size_t i = 0; i < columns.count; i++)
            buffer_printf(&line, " %*s", columns.items[i].width - 1,
                          column_text(&columns.items[i], *row, &notation).text);
        int indent = (int)line.length + 4;
        add_name(outline, *row, &notation, &line);
        write_line(report, prose_of(*row) ? "1" : row_colour(outline, *row, &notation), &line, out);
        if (prose_of(*row))
            write_paragraphs(report, prose_of(*row), indent, out);
    }
    buffer_free(&line);
}
