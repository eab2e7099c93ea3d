/* The plain-text report. Apart from names it is ASCII, so it is the same in every locale. */
#include "ui/reports/report.h"

#include "ui/describe.h"
#include "ui/source/listing.h"
#include "ui/text/display.h"

#include <limits.h>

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
    const Summary *summary = study_summary(report->study);
    const Settings *settings = report->settings;
    const Glyphs *glyphs = glyphs_for(false);
    buffer_printf(line, "# %s%s", report->title, glyphs->separator);
    describe_profile(settings, summary, glyphs, line);
    write_line(report, "1", line, out);
    buffer_add_string(line, "# ");
    describe_selection(settings, summary, glyphs, line);
    if (line->length > 2)
        write_line(report, NULL, line, out);
    buffer_clear(line);
    if (settings->list != LIST_ROWS) {
        buffer_printf(line, "# %s of %s", settings->list == LIST_CALLERS ? "Callers" : "Callees",
                      settings->subject.name);
        write_line(report, NULL, line, out);
    }
    NoteList notes = report_notes(report);
    ARRAY_EACH (note, notes) {
        buffer_printf(line, "# Note: %s", *note);
        write_line(report, "2", line, out);
    }
    ARRAY_FREE(notes);
}

static void add_name(const Tree *tree, const Node *node, Buffer *line) {
    if (listing_text(tree, node)) {
        buffer_printf(line, "  %5u  %s", node->label->line, listing_text(tree, node));
        return;
    }
    int indent = (int)MIN(node->depth - 1, DEEPEST_INDENT);
    buffer_repeat(line, "  ", indent + 1);
    if (node->depth - 1 > DEEPEST_INDENT)
        buffer_printf(line, "[%u] ", node->depth);
    buffer_add_string(line, node->label->name);
    describe_remarks(node, glyphs_for(false), line);
    buffer_add_string(line, "  ");
    describe_place(node->label, node->label->file == NULL, line);
}

static const char *row_colour(const Node *node, const Notation *notation) {
    double percent = node->costs.self.percent * notation->percent_scale;
    if (percent >= 5)
        return "31";
    return percent >= 0.5 ? "32" : NULL;
}

void report_write_text(const Report *report, FILE *out) {
    const Outline *outline = report->outline;
    Notation notation = notation_for(report->settings, study_summary(report->study));
    Columns columns = columns_choose(outline, &notation, FOR_REPORT, INT_MAX);
    Buffer line = {0};
    if (report->is_sequel)
        fputc('\n', out);
    else
        write_heading(report, &line, out);
    if (notation.shape == TREE_TIMELINE) {
        buffer_add_string(&line, "# ");
        describe_parallelism(study_summary(report->study), &line);
        write_line(report, NULL, &line, out);
    }
    for (size_t i = 0; i < columns.count; i++) {
        TableColumn *column = &columns.items[i];
        column->width = MAX(column->width + 2, (int)strlen(column->title) + 1);
        buffer_printf(&line, "%s%*s", i ? "" : "#", column->width - !i, column->title);
    }
    buffer_printf(&line, "  %s",
                  describe_name_column(report->settings, study_summary(report->study)));
    write_line(report, "1", &line, out);
    ARRAY_EACH (row, outline->rows) {
        for (size_t i = 0; i < columns.count; i++)
            buffer_printf(&line, " %*s", columns.items[i].width - 1,
                          column_text(&columns.items[i], *row, &notation).text);
        add_name(outline->tree, *row, &line);
        write_line(report, row_colour(*row, &notation), &line, out);
    }
    buffer_free(&line);
}
