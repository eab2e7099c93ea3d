/* The words that go with the figures: notes, facts, report lines and source text. */
#include "model/profile/builder_state.h"

#include "model/profile/limits.h"

enum { MOST_FACTS = 200 };

/* Each severity has a limit of its own, so that notes never crowd out a warning. */
void builder_add_note(Builder *builder, Severity severity, const char *format, ...) {
    Profile *profile = builder->profile;
    size_t count = 0;
    ARRAY_EACH (known, profile->notes)
        count += known->severity == severity;
    if (count > LIMIT_NOTES)
        return;
    Buffer sentence = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&sentence, format, arguments);
    va_end(arguments);
    Note note = {builder_string(builder, buffer_text(&sentence)), severity};
    buffer_free(&sentence);
    ARRAY_EACH (known, profile->notes)
        if (known->text == note.text)
            return;
    if (count == LIMIT_NOTES)
        note.text = builder_string(builder, text_of(severity == SEVERITY_NOTE
                                                        ? "Further notes are left out."
                                                        : "Further warnings are left out."));
    ARRAY_PUSH(profile->notes, note);
}

void builder_format_note(Builder *builder, const char *note) {
    builder_note(builder, "%s", note);
    builder->profile->format_note = builder_string(builder, text_of(note));
}

void builder_fact(Builder *builder, const char *name, Text value) {
    Profile *profile = builder->profile;
    if (!text_trim(value).length || profile->facts.count == MOST_FACTS)
        return;
    Fact fact = {builder_string(builder, text_of(name)), builder_string(builder, text_trim(value))};
    ARRAY_EACH (known, profile->facts)
        if (known->name == fact.name && known->value == fact.value)
            return;
    ARRAY_PUSH(profile->facts, fact);
}

void builder_excerpt(Builder *builder, FunctionId function, size_t number, Text line) {
    Profile *profile = builder->profile;
    const char *text = arena_copy(&profile->arena, line);
    ARRAY_PUSH(profile->excerpts, (Excerpt){function, (uint32_t)MIN(number, UINT32_MAX), text});
}

void builder_snippet(Builder *builder, StringId file, uint32_t line, Text text) {
    Snippet snippet = {file, line, builder_string(builder, text)};
    ARRAY_PUSH(builder->profile->snippets, snippet);
}
