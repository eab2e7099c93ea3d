/* Actions that show pages of text. */
#include "ui/app/actions.h"

#include "ui/content/describe.h"
#include "ui/content/process_words.h"

#include <inttypes.h>

static void add_heading(Overlay *overlay, const char *text) {
    if (overlay->items.count)
        overlay_add(overlay, (OverlayItem){.text = ""});
    overlay_add(overlay, (OverlayItem){.text = text, .is_heading = true});
}

static void add_line(Overlay *overlay, const char *term, const char *text) {
    overlay_add(overlay, (OverlayItem){.term = term, .text = text});
}

static void add_command(Overlay *overlay, ProcessRef process) {
    const RecordedProcess *facts = facts_of(process);
    Buffer text = {0};
    describe_command(process, &text);
    add_line(overlay, "directory", profile_string(process.profile, facts->directory));
    add_line(overlay, "command", buffer_string(&text));
    buffer_free(&text);
}

static void add_amount(Overlay *overlay, const char *term, int64_t stored, const char *unit) {
    double scale = strcmp(unit, UNIT_SECONDS) == 0 ? 1.0 / NANOSECONDS : 1;
    add_line(overlay, term, number_amount(figure_scale(figure_count(stored), scale), unit).text);
}

static void show_process(App *app, ProcessRef process) {
    const Task *task = &process.profile->tasks.items[process.task];
    const RecordedProcess *facts = facts_of(process);
    Overlay *overlay = &app->overlay;
    Buffer text = {0};
    buffer_printf(&text, "Process %" PRId64 " (O copies the command)", task->pid);
    overlay_open(overlay, buffer_string(&text), false);
    buffer_clear(&text);
    buffer_printf(&text, "%.3f to %.3f s%s",
                  period_seconds(process.profile->period, task->period.start),
                  period_seconds(process.profile->period, task->period.end),
                  facts->status == NO_STATUS ? "" : ", ");
    describe_ending(facts, &text);
    add_line(overlay, "ran", buffer_string(&text));
    add_amount(overlay, "own CPU", facts->cpu, UNIT_SECONDS);
    add_amount(overlay, "waiting", facts->waiting, UNIT_SECONDS);
    add_amount(overlay, "own memory", facts->peak_memory, UNIT_BYTES);
    add_command(overlay, process);
    overlay->passes_on = 'O';
    buffer_free(&text);
}

static void add_key(App *app, const Action *action) {
    add_line(&app->overlay, action_keys(action, app->options.vi_keys), action->help);
}

static bool is_for_this_view(App *app, const Binding *binding) {
    return binding->is_views_own ||
           (binding->action->hint_scope < HINT_ALWAYS && app_hints_at(app, binding->action));
}

void action_help(App *app) {
    Overlay *overlay = &app->overlay;
    Wording wording = wording_for(&app->settings, app_summary(app));
    overlay_open(overlay, "Help", false);
    overlay->takes_columns = true;
    add_heading(overlay, "This view");
    add_line(overlay, NULL, app_screen(app)->about ? app_screen(app)->about : wording.about_tab);
    ARRAY_EACH (binding, app->bindings)
        if (is_for_this_view(app, binding))
            add_key(app, binding->action);
    add_heading(overlay, "Numbers");
    for (size_t i = 0; i < wording.definition_count; i++)
        add_line(overlay, wording.definitions[i].term, wording.definitions[i].meaning);
    add_line(overlay, "-  ~  >=  <", "unknown; estimated; at least; at most");
    const char *section = NULL;
    ARRAY_EACH (binding, app->bindings) {
        if (is_for_this_view(app, binding))
            continue;
        if (binding->section != section)
            add_heading(overlay, section = binding->section);
        add_key(app, binding->action);
    }
}

void action_info(App *app) {
    const Profile *profile = app_summary(app)->profile;
    Overlay *overlay = &app->overlay;
    overlay_open(overlay, "About this profile", false);
    NoteList notes = study_notes(app->study);
    ARRAY_EACH (note, notes) {
        if (note == notes.items || note_is_warning(note) != note_is_warning(note - 1))
            add_heading(overlay, note_is_warning(note) ? "Warnings" : "Notes");
        else
            add_line(overlay, NULL, "");
        add_line(overlay, NULL, note->text);
    }
    ARRAY_FREE(notes);
    add_heading(overlay, "The file");
    add_line(overlay, "input", app->options.title);
    add_line(overlay, "format", profile->format);
    ARRAY_EACH (metric, profile->metrics) {
        Buffer text = {0};
        describe_metric(profile, metric, &text);
        add_line(overlay, "metric", buffer_string(&text));
        buffer_free(&text);
    }
    if (app_summary(app)->has_times) {
        Buffer text = {0};
        buffer_printf(&text, "%.3f s; :time FROM,TO keeps a part",
                      period_seconds(app_summary(app)->period, app_summary(app)->period.end));
        add_line(overlay, "lasts", buffer_string(&text));
        buffer_free(&text);
    }
    ARRAY_EACH (fact, profile->facts)
        add_line(overlay, profile_string(profile, fact->name),
                 profile_string(profile, fact->value));
    if (profile->culprit) {
        add_heading(overlay, "The step that failed");
        add_command(overlay, (ProcessRef){profile, profile->culprit});
    }
    const Tree *calls = app->sides[FOCUS_CALLERS].outline.tree;
    if (calls && (calls->absence || calls->caveat)) {
        add_heading(overlay, "Callers and callees");
        add_line(overlay, NULL, calls->absence ? calls->absence : calls->caveat);
    }
}

void action_original(App *app) {
    ProcessRef process = app_process(app);
    if (process.profile) {
        show_process(app, process);
        return;
    }
    const Label *label = app_label(app);
    ExcerptList excerpts = label ? study_excerpts(app->study, label) : (ExcerptList){0};
    if (excerpts.count)
        overlay_open(&app->overlay, "In the report, by line number", false);
    else if (app_summary(app)->build == BUILD_STEPS)
        app_say(app, "A ninja log holds no commands; proftui record keeps them.");
    else
        app_say(app, "This row has no line in a text report.");
    ARRAY_EACH (excerpt, excerpts) {
        Phrase number = number_in_full(exactly((*excerpt)->number));
        overlay_add(&app->overlay, (OverlayItem){.term = number.text,
                                                 .text = (*excerpt)->text,
                                                 .is_verbatim = true,
                                                 .is_heading = (*excerpt)->function == NO_ID});
    }
    ARRAY_FREE(excerpts);
}
