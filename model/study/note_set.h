/* Sentences for the user, each kept once, with how much it matters. */
#pragma once

#include "model/base/buffer.h"
#include "model/profile/profile.h"

typedef struct {
    StringPool by_severity[SEVERITY_COUNT];
} NoteSet;

typedef struct {
    const char *text;
    Severity severity;
} StudyNote;

typedef ARRAY(StudyNote) NoteList;

void note_set_init(NoteSet *set);
void note_set_free(NoteSet *set);
void note_set_add(NoteSet *set, Severity severity, const char *format, ...) PRINTF_LIKE(3);
/* Appends those of one severity. Their texts last as long as the set. */
void note_set_list(const NoteSet *set, Severity severity, NoteList *list);

static inline bool note_is_warning(const StudyNote *note) {
    return note->severity != SEVERITY_NOTE;
}
