#include "ui/reports/report.h"

#include "ui/reports/json_text.h"

static void add_notes(const char *field, const NoteList *notes, Severity least, Buffer *json) {
    buffer_printf(json, ",\n \"%s\": [", field);
    for (size_t i = 0; i < notes->count && notes->items[i].severity >= least; i++) {
        buffer_add_string(json, i ? ", " : "");
        json_add_string(notes->items[i].text, json);
    }
    buffer_add_byte(json, ']');
}

/* A name may come several times, as pprof's comments do. */
static void add_facts(const Profile *profile, Buffer *json) {
    buffer_add_string(json, ",\n \"header\": [");
    ARRAY_EACH (fact, profile->facts) {
        buffer_printf(json, "%s{\"name\": ", fact == profile->facts.items ? "" : ", ");
        json_add_string(profile_string(profile, fact->name), json);
        buffer_add_string(json, ", \"value\": ");
        json_add_string(profile_string(profile, fact->value), json);
        buffer_add_byte(json, '}');
    }
    buffer_add_byte(json, ']');
}

static void add_heading(const Report *report, Buffer *json) {
    const Summary *summary = study_summary(report->study);
    buffer_printf(json, "{\"version\": 1, \"format\": \"%s\", \"metric\": {\"name\": ",
                  summary->profile->format);
    json_add_string(summary->metric, json);
    buffer_add_string(json, ", \"unit\": ");
    json_add_string(summary->unit, json);
    buffer_printf(json, "}, \"total\": %s", field_number(summary->total).text);
    if (summary->base_runs)
        buffer_printf(json, ", \"base_total\": %s", field_number(summary->base_total).text);
    if (report->settings->shows_facts)
        add_facts(summary->profile, json);
    NoteList notes = report_notes(report);
    add_notes("warnings", &notes, SEVERITY_DOUBT, json);
    add_notes("notes", &notes, SEVERITY_NOTE, json);
    ARRAY_FREE(notes);
    buffer_add_string(json, ",\n \"rows\": [");
}

void report_write_json(const Report *report, FILE *out) {
    const Outline *outline = report->outline;
    Notation notation = notation_for(report->settings, study_summary(report->study));
    bool nested = outline->tree->nested && !outline->options.one_level;
    Buffer json = {0};
    add_heading(report, &json);
    for (size_t row = 0; row < outline->rows.count; row++) {
        const Node *node = outline->rows.items[row];
        bool last = row + 1 == outline->rows.count;
        uint32_t next_depth = last ? 1 : outline->rows.items[row + 1]->depth;
        Fields fields;
        fields_of(outline->tree, node, &notation, &fields);
        buffer_add_string(&json, "\n  {");
        json_add_fields(&fields, &json);
        buffer_add_string(&json, nested ? ", \"children\": [" : "}");
        if (nested)
            buffer_repeat(&json, "]}", (int)(node->depth + 1 - next_depth));
        if (!last && next_depth <= node->depth)
            buffer_add_byte(&json, ',');
        fputs(buffer_string(&json), out);
        buffer_clear(&json);
    }
    fprintf(out, "%s\n ]}\n", buffer_string(&json));
    buffer_free(&json);
}
