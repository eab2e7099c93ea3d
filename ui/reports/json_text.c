#include "ui/reports/json_text.h"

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

static void add_words(Text words, Buffer *json) {
    buffer_add_byte(json, '[');
    while (words.length) {
        json_add_string(text_take_until(&words, '\0').start, json);
        buffer_add_string(json, words.length ? ", " : "");
    }
    buffer_add_byte(json, ']');
}

void json_add_fields(const Fields *fields, Buffer *json) {
    for (const Field *field = fields->items; field < fields->items + fields->count; field++) {
        buffer_printf(json, "%s\"%s\": ", field == fields->items ? "" : ", ", field->name);
        if (field->type == FIELD_STRING)
            json_add_string(field->string, json);
        else if (field->type == FIELD_WORDS)
            add_words(field->words, json);
        else
            buffer_add_string(json, field->type == FIELD_NULL ? "null" : field->literal.text);
    }
}
