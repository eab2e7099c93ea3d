/* What to know before trusting a study's figures. */
#include "model/study/state.h"

static void collect_run(Study *study, const Runs *runs, size_t run) {
    const Profile *profile = runs->profiles.items[run];
    Buffer text = {0};
    ARRAY_EACH (note, profile->notes) {
        size_t sharing = 0;
        ARRAY_EACH (other, runs->profiles)
            sharing += string_pool_find(&(*other)->strings, profile_text(profile, *note)) != NO_ID;
        buffer_clear(&text);
        if (sharing < runs->profiles.count)
            buffer_add_string(&text, run < runs->base_count ? "Before: " : "After: ");
        buffer_add(&text, profile_text(profile, *note));
        string_pool_intern(&study->notes, buffer_text(&text));
    }
    buffer_free(&text);
}

void study_collect_notes(Study *study, const Runs *runs) {
    for (size_t run = 0; run < runs->profiles.count; run++)
        collect_run(study, runs, run);
}

static void note(Study *study, const char *sentence) {
    string_pool_intern(&study->query_notes, text_of(sentence));
}

static void note_unlike_measures(Study *study) {
    const Summary *summary = &study->summary;
    const Analysis *first = study->current->analyses[0];
    if (strcmp(summary->base_metric, summary->metric) == 0 &&
        first->metric->build == summary->build)
        return;
    Buffer text = {0};
    buffer_printf(&text,
                  "Before is '%s' from %s, and after is '%s' from %s. They may not measure the "
                  "same thing.",
                  summary->base_metric, first->profile->format, summary->metric,
                  summary->profile->format);
    note(study, buffer_string(&text));
    buffer_free(&text);
}

static bool asks_about(const Query *query, Group group) {
    for (size_t i = 0; i < query->step_count; i++)
        if (query->steps[i].group == group)
            return true;
    return query->group == group;
}

static void note_run(Study *study, const Query *query, const Profile *profile) {
    if (asks_about(query, GROUP_PROCESS) && profile_has_task_flag(profile, TASK_PID_IS_TID))
        note(study, "The file gives only threads' ids, so each thread is shown as a process. Open "
                    "perf.data, or use perf script -F +pid.");
    if (query_time(query) && profile->times.clock == TIMES_ALIGNED)
        note(study, "The inputs share no clock, so each one's times count from its own start.");
    if (query_time(query) && profile->times.shares.count)
        note(study,
             "The file gives cost by line only for the whole run, so in a range of time it is "
             "shared out in the same proportions.");
}

void study_note_query(Study *study) {
    string_pool_free(&study->query_notes);
    string_pool_init(&study->query_notes);
    note_unlike_measures(study);
    ARRAY_EACH (profile, study->current->runs.profiles)
        note_run(study, &study_current(study)->query, *profile);
}

NoteList study_notes(const Study *study) {
    NoteList notes = {0};
    const StringPool *pools[] = {&study->query_notes, &study->notes};
    for (size_t i = 0; i < COUNT_OF(pools); i++)
        for (StringId id = 1; id < pools[i]->texts.count; id++)
            ARRAY_PUSH(notes, string_pool_text(pools[i], id).start);
    return notes;
}
