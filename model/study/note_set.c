#include "model/study/note_set.h"

void note_set_init(NoteSet *set) {
    for (size_t i = 0; i < SEVERITY_COUNT; i++)
        string_pool_init(&set->by_severity[i]);
}

void note_set_free(NoteSet *set) {
    for (size_t i = 0; i < SEVERITY_COUNT; i++)
        string_pool_free(&set->by_severity[i]);
}

void note_set_add(NoteSet *set, Severity severity, const char *format, ...) {
    Buffer sentence = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&sentence, format, arguments);
    va_end(arguments);
    string_pool_intern(&set->by_severity[severity], buffer_text(&sentence));
    buffer_free(&sentence);
}

void note_set_list(const NoteSet *set, Severity severity, NoteList *list) {
    const StringPool *pool = &set->by_severity[severity];
    for (StringId id = 1; id < pool->texts.count; id++)
        ARRAY_PUSH(*list, (StudyNote){string_pool_text(pool, id).start, severity});
}
