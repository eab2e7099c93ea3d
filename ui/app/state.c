#include "ui/app/state.h"

Pane *app_main_pane(App *app) {
    size_t index = 0;
    while (app->settings.views->items[index] != view_owner(app->settings.view))
        index++;
    return &app->panes[index];
}

void app_say(App *app, const char *format, ...) {
    buffer_clear(&app->message);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&app->message, format, arguments);
    va_end(arguments);
}

const Label *app_label(App *app) {
    const Node *node = pane_node(app_focused_pane(app));
    return node ? node->label : NULL;
}

ProcessRef app_process(App *app) {
    const Node *node = pane_node(app_focused_pane(app));
    if (!node || app_summary(app)->build != BUILD_PROCESSES || app->settings.view->is_prose)
        return (ProcessRef){0};
    return node->process ? *node->process : study_find_process(app->study, node->label);
}

const char *app_keep(App *app, Text text) {
    return arena_copy(&app->strings, text);
}

const SidePanes *app_side_panes(const App *app) {
    return app_screen(app)->side_panes ? app_screen(app)->side_panes(&app->settings) : NULL;
}

SidePane app_side_pane(const App *app, Focus side) {
    const SidePanes *panes = app_side_panes(app);
    if (!panes)
        return (SidePane){0};
    return side == FOCUS_CALLERS ? panes->callers : panes->callees;
}

OutlineOptions app_outline_options(const App *app, Focus focus) {
    OutlineOptions options = settings_outline(&app->settings, app_summary(app));
    if (app_screen(app)->picture)
        options.order = app_screen(app)->picture->order;
    if (focus != FOCUS_MAIN)
        options = (OutlineOptions){.percent_limit = options.percent_limit};
    /* One row has the columns' titles. */
    options.screen_rows = (size_t)MAX(app->view_height - 1, 0);
    options.progress = app->options.progress;
    return options;
}

NoteList app_fresh_warnings(const App *app) {
    NoteList notes = study_notes(app->study);
    size_t kept = 0;
    ARRAY_EACH (note, notes)
        if (note_is_warning(note) &&
            string_pool_find(&app->dismissed, text_of(note->text)) == NO_ID)
            notes.items[kept++] = *note;
    notes.count = kept;
    return notes;
}

bool app_hints_at(App *app, const Action *action) {
    if (action->hint_scope >= HINT_ALWAYS)
        return true;
    if (!action->hint || app_main_pane(app)->outline.tree->absence)
        return false;
    if (action->hint_scope == HINT_ON_REQUEST && !action_is_among(action, app_screen(app)->hints))
        return false;
    return !action->hint_helps || action->hint_helps(app);
}

void app_press(App *app, int key) {
    bindings_run(&app->bindings, key, app->options.vi_keys, app);
}
