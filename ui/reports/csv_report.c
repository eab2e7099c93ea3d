/* RFC 4180, with the fields of the JSON report. */
#include "ui/reports/report.h"

#include "ui/content/process_words.h"
#include "ui/reports/fields.h"
#include "ui/text/display.h"

static void write_string(const char *string, FILE *out) {
    Buffer safe = {0};
    display_append(&safe, text_of(string));
    char first = text_first(text_trim_start(buffer_text(&safe)));
    /* A spreadsheet would run a cell that starts with one of these. */
    fputs(first && strchr("=+-@", first) ? "\"'" : "\"", out);
    for (const char *at = buffer_string(&safe); *at; at++) {
        if (*at == '"')
            fputc('"', out);
        fputc(*at, out);
    }
    fputc('"', out);
    buffer_free(&safe);
}

static void write_command(ProcessRef process, FILE *out) {
    Buffer command = {0};
    describe_command(process, &command);
    write_string(buffer_string(&command), out);
    buffer_free(&command);
}

void report_write_csv(const Report *report, FILE *out) {
    const Outline *outline = report->outline;
    const Summary *summary = study_summary(report->study);
    Notation notation = notation_for(report->settings, summary);
    Fields fields;
    fields_of(outline->tree, &(Node){.label = &(Label){0}}, &notation, &fields);
    for (size_t i = 0; i < fields.count; i++)
        fprintf(out, "%s,", fields.items[i].name);
    fputs("unit,depth\r\n", out);
    ARRAY_EACH (row, outline->rows) {
        fields_of(outline->tree, *row, &notation, &fields);
        for (const Field *field = fields.items; field < fields.items + fields.count; field++) {
            if (field->type == FIELD_STRING)
                write_string(field->string, out);
            else if (field->type == FIELD_COMMAND)
                write_command(*field->process, out);
            else if (field->type == FIELD_LITERAL)
                fputs(field->literal.text, out);
            fputc(',', out);
        }
        write_string(summary->unit, out);
        fprintf(out, ",%u\r\n", (*row)->depth - 1);
    }
}
