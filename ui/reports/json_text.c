#include "ui/reports/json_text.h"

#include "ui/content/process_words.h"
#include "ui/text/display.h"

static void add_escape(int32_t code, Buffer *json) {
    if (code > 0xffff)
        buffer_printf(json, "\\u%04x\\u%04x", 0xd7c0 + (code >> 10), 0xdc00 + (code & 0x3ff));
    else
        buffer_printf(json, "\\u%04x", code < 0 ? 0xfffd : code);
}

/* What is unsafe on a terminal is escaped, so the output can be read on one. */
void json_add_string(const char *string, Buffer *json) {
    buffer_add_byte(json, '"');
    for (Text rest = text_of(string); rest.length;) {
        Text start = rest;
        Text shown = display_take(&rest).bytes;
        if (shown.start != start.start) {
            add_escape(display_take_code_point(&start), json);
            continue;
        }
        if (*shown.start == '"' || *shown.start == '\\')
            buffer_add_byte(json, '\\');
        buffer_add(json, shown);
    }
    buffer_add_byte(json, '"');
}

static void add_command(ProcessRef process, Buffer *json) {
    buffer_add_byte(json, '[');
    for (size_t i = 0; i < facts_of(process)->word_count; i++) {
        buffer_add_string(json, i ? ", " : "");
        json_add_string(word_of(process, i), json);
    }
    buffer_add_byte(json, ']');
}

void json_add_fields(const Fields *fields, Buffer *json) {
    for (const Field *field = fields->items; field < fields->items + fields->count; field++) {
        buffer_printf(json, "%s\"%s\": ", field == fields->items ? "" : ", ", field->name);
        if (field->type == FIELD_STRING)
            json_add_string(field->string, json);
        else if (field->type == FIELD_COMMAND)
            add_command(*field->process, json);
        else
            buffer_add_string(json, field->type == FIELD_NULL ? "null" : field->literal.text);
    }
}
