/* What to know before trusting a study's figures. */
#include "model/study/state.h"

static void collect_run(Study *study, const Runs *runs, size_t run) {
    const Profile *profile = runs->profiles.items[run];
    const char *side = run < runs->base_count ? "Before: " : "After: ";
    ARRAY_EACH (note, profile->notes) {
        Text text = profile_text(profile, note->text);
        size_t sharing = 0;
        ARRAY_EACH (other, runs->profiles)
            sharing += string_pool_find(&(*other)->strings, text) != NO_ID;
        note_set_add(&study->notes, note->severity, "%s%s",
                     sharing < runs->profiles.count ? side : "", text.start);
    }
}

void study_collect_notes(Study *study, const Runs *runs) {
    for (size_t run = 0; run < runs->profiles.count; run++)
        collect_run(study, runs, run);
}

static void note(Study *study, const char *sentence) {
    note_set_add(&study->query_notes, SEVERITY_NOTE, "%s", sentence);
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
    bool is_inside =
        group_is_inside_compilers(query->group) || text_is(text_of(query->metric), METRIC_COMPILE);
    if (query->group == GROUP_HEADER && profile_has_flag(profile, FUNCTION_HEADER))
        note(study, "A header's time goes to the first file that includes it, and may only move if "
                    "that line is removed. For what removing it saves, use --group include.");
    if (query_time(query) && profile->processes.count && is_inside)
        note(study, "A range of time keeps the whole of each compile that ran in it.");
    else if (query_time(query) && profile->processes.count)
        note(study, "A process's CPU time is read ten times a second, and in a range of time it is "
                    "taken to grow evenly in between.");
    if (query_time(query) && profile->times.shares.count)
        note(study,
             "The file gives cost by line only for the whole run, so in a range of time it is "
             "shared out in the same proportions.");
}

void study_note_query(Study *study) {
    note_set_free(&study->query_notes);
    note_set_init(&study->query_notes);
    study_review_comparison(study);
    if (study_current(study)->query.shows_inlined && !study->can_inline)
        note(study, "Inlined functions are found only in perf.data and samply's files, from their "
                    "binaries' debug information. Other profiles are shown as they were written.");
    ARRAY_EACH (profile, study->current->runs.profiles)
        note_run(study, &study_current(study)->query, *profile);
}

NoteList study_notes(const Study *study) {
    NoteList notes = {0};
    for (int severity = SEVERITY_COUNT - 1; severity >= 0; severity--) {
        /* What is wrong with a file is often the cause of what is wrong with a comparison. */
        bool files_first = severity != SEVERITY_NOTE;
        note_set_list(files_first ? &study->notes : &study->query_notes, (Severity)severity,
                      &notes);
        note_set_list(files_first ? &study->query_notes : &study->notes, (Severity)severity,
                      &notes);
    }
    return notes;
}
