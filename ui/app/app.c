#include "ui/app/state.h"

App *app_create(Study *study, const Settings *settings, AppOptions options) {
    App *app = NEW(App, 1);
    app->study = study;
    app->options = options;
    app->options.program = app_keep(app, text_of(options.program));
    app->options.operands = app_keep(app, text_of(options.operands));
    app->settings = *settings;
    app->settings.list = LIST_ROWS;
    app->steps_before_filter = settings->query.step_count;
    app->views[VIEW_FLAME].is_flame = true;
    if (settings->list != LIST_ROWS && !app_has_sides(app))
        app->settings.view = VIEW_FLAT;
    app_change(app, app->settings);
    if (settings->list != LIST_ROWS &&
        app_select(app, study_find_row(study, settings->query.group, settings->subject)))
        app->focus = settings->list == LIST_CALLERS ? FOCUS_CALLERS : FOCUS_CALLEES;
    app_follow_cursor(app);
    return app;
}

void app_free(App *app) {
    if (!app)
        return;
    for (size_t i = 0; i < VIEW_COUNT; i++)
        outline_free(&app->views[i].outline);
    for (size_t i = 0; i < FOCUS_COUNT; i++)
        outline_free(&app->sides[i].outline);
    while (app->visits.count)
        app_forget_visit(app);
    ARRAY_FREE(app->visits);
    ARRAY_FREE(app->flame_boxes);
    ARRAY_FREE(app->earlier_queries);
    overlay_close(&app->overlay);
    buffer_free(&app->prompt.text);
    buffer_free(&app->message);
    buffer_free(&app->effect_text);
    arena_free(&app->strings);
    free(app);
}

void app_handle(App *app, Event event) {
    buffer_clear(&app->message);
    buffer_clear(&app->effect_text);
    app->effect = EFFECT_NONE;
    if (event.key == CONTROL('C'))
        app->effect = EFFECT_QUIT;
    else if (app->overlay.title)
        overlay_handle(app, event);
    else if (app->prompt.kind)
        prompt_handle(app, event.key);
    else if (event.key >= MOUSE_CLICK)
        mouse_handle(app, event);
    else
        actions_dispatch(app, event.key);
    app_follow_cursor(app);
}

void app_hurry(App *app, bool hurried) {
    app->hurried = hurried;
}

Effect app_effect(const App *app) {
    return (Effect){app->effect, buffer_text(&app->effect_text), app->effect_line};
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

const char *app_keep(App *app, Text text) {
    return arena_copy(&app->strings, text);
}
