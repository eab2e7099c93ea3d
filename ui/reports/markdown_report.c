/* A GitHub-flavoured table. */
#include "ui/reports/report.h"

#include "ui/content/describe.h"
#include "ui/content/prose.h"
#include "ui/content/source_file.h"
#include "ui/content/view.h"
#include "ui/text/display.h"

enum { DEEPEST_INDENT = 40 };

/* Writes a code span, so that a profile's text cannot become markup, a link or a mention. */
static void write_code(Text text, bool in_table, FILE *out) {
    Buffer safe = {0};
    display_append(&safe, text_trim_end(text));
    int fence = 1;
    int run = 0;
    for (const char *at = buffer_string(&safe); *at; at++) {
        run = *at == '`' ? run + 1 : 0;
        fence = MAX(fence, run + 1);
    }
    Buffer ticks = {0};
    buffer_repeat(&ticks, "`", safe.length ? fence : 0);
    const char *padding = fence > 1 ? " " : "";
    fprintf(out, "%s%s", buffer_string(&ticks), padding);
    for (const char *at = buffer_string(&safe); *at; at++) {
        if (*at == '|' && in_table)
            fputc('\\', out);
        fputc(*at, out);
    }
    fprintf(out, "%s%s", padding, buffer_string(&ticks));
    buffer_free(&ticks);
    buffer_free(&safe);
}

static void write_heading(const Report *report, FILE *out) {
    Buffer lines = {0};
    report_describe(report, &lines);
    for (Text rest = buffer_text(&lines); rest.length;) {
        write_code(text_take_until(&rest, '\n'), false, out);
        fputs(rest.length ? "  \n" : "\n", out);
    }
    buffer_free(&lines);
}

static void write_marked(const char *marked, FILE *out) {
    for (Text rest = text_of(marked); rest.length;) {
        Text words = text_take_until(&rest, PROSE_MARK);
        fprintf(out, "%.*s", TEXT_ARGS(words));
        write_code(text_take_until(&rest, PROSE_MARK), true, out);
    }
}

static void write_prose(const Prose *prose, FILE *out) {
    write_marked(prose->headline, out);
    fputs(" |", out);
    for (size_t i = 0; i < MOST_PARAGRAPHS; i++) {
        fputs(*prose->paragraphs[i] ? " " : "", out);
        write_marked(prose->paragraphs[i], out);
    }
}

static void write_name(const Outline *outline, const Node *node, const Notation *notation,
                       FILE *out) {
    Buffer text = {0};
    for (uint32_t level = 1; level < MIN(node->depth, DEEPEST_INDENT); level++)
        fputs("&emsp;", out);
    if (listing_text(node))
        buffer_printf(&text, "%s %s", listing_margin(node).text, listing_text(node));
    else
        buffer_add_string(&text, node->label->name);
    write_code(buffer_text(&text), true, out);
    buffer_clear(&text);
    describe_remarks(node, outline, notation, &text);
    fprintf(out, "%s | ", buffer_string(&text));
    buffer_clear(&text);
    describe_place(node->label, node->label->file == NULL, &text);
    write_code(buffer_text(&text), true, out);
    buffer_free(&text);
}

static const char *last_title(const Report *report) {
    const Settings *settings = report->settings;
    if (report->outline->tree->text_count)
        return "Why";
    return settings->query.group == GROUP_INCLUDE && settings->list != LIST_CALLEES ? "Header"
                                                                                    : "Place";
}

void report_write_markdown(const Report *report, FILE *out) {
    const Outline *outline = report->outline;
    const Summary *summary = study_summary(report->study);
    Notation notation = notation_for(report->settings, summary);
    Columns columns = columns_choose(outline, &notation, FOR_REPORT, ROOM_IN_REPORTS);
    if (!report->is_sequel)
        write_heading(report, out);
    if (!outline->tree->root.child_count && notation.rows->when_empty) {
        fprintf(out, "\n%s\n", notation.rows->when_empty);
        return;
    }
    fputs("\n| ", out);
    for (size_t i = 0; i < columns.count; i++) {
        /* A unit's name comes from the profile. */
        if (columns.items[i].title == notation.unit)
            write_code(text_of(notation.unit), true, out);
        else
            fputs(columns.items[i].title, out);
        fputs(" | ", out);
    }
    fprintf(out, "%s | %s |\n|", describe_name_column(report->settings, summary),
            last_title(report));
    for (size_t i = 0; i < columns.count; i++)
        fputs("--:|", out);
    fputs("---|---|\n", out);
    ARRAY_EACH (row, outline->rows) {
        fputs("| ", out);
        for (size_t i = 0; i < columns.count; i++) {
            Phrase cell = column_text(&columns.items[i], *row, &notation);
            if (columns.items[i].kind == COLUMN_COMMAND)
                write_code(text_of(cell.text), true, out);
            else
                fputs(cell.text, out);
            fputs(" | ", out);
        }
        if (prose_of(*row))
            write_prose(prose_of(*row), out);
        else
            write_name(outline, *row, &notation, out);
        fputs(" |\n", out);
    }
}
