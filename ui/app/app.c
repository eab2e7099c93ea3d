#include "ui/app/app.h"

#include "ui/app/actions.h"
#include "ui/app/keymap.h"

/* Brings the side panes and the keys up to date with the cursor and the view. */
static void catch_up(App *app) {
    app_follow_cursor(app);
    keymap_of_view(app->settings.views, app->settings.view, &app->bindings);
}

/* FOCUS_MAIN if the view has no such pane. */
static Focus side_that_lists(const App *app, const Settings *settings) {
    for (Focus side = FOCUS_CALLERS; side < FOCUS_COUNT; side++)
        if (app_side_pane(app, side).title &&
            app_side_pane(app, side).shape == settings_tree(settings).shape)
            return side;
    return FOCUS_MAIN;
}

static bool sides_are_empty(const App *app) {
    return !pane_node(&app->sides[FOCUS_CALLERS]) && !pane_node(&app->sides[FOCUS_CALLEES]);
}

/* The top row may be something like a garbage collector, which has no calls to show. */
static void start_on_row_with_calls(App *app) {
    enum { ROWS_TO_TRY = 3 };
    Pane *pane = app_main_pane(app);
    if (app_summary(app)->build || !app_side_panes(app) || pane->cursor)
        return;
    for (; pane->cursor < ROWS_TO_TRY && sides_are_empty(app); app_follow_cursor(app))
        pane->cursor++;
    pane->cursor = pane->start_row = sides_are_empty(app) ? 0 : pane->cursor;
    app_follow_cursor(app);
}

App *app_create(Study *study, const Settings *settings, AppOptions options) {
    App *app = NEW(App, 1);
    app->study = study;
    study_watch(study, options.progress);
    app->options = options;
    string_pool_init(&app->dismissed);
    app->settings = *settings;
    app->settings.list = LIST_ROWS;
    app->steps_before_filter = settings->query.step_count;
    const Views *views = settings->views;
    app->panes = NEW(Pane, views->count);
    for (size_t i = 0; i < views->count; i++)
        app->panes[i].picture = views->items[i]->screen->picture;
    if (settings->list != LIST_ROWS && !side_that_lists(app, settings)) {
        app->settings.view = views->home;
        app->settings.tab = NULL;
    }
    app_transition(app, app->settings);
    if (settings->list != LIST_ROWS &&
        app_select(app, study_find_row(study, settings->query.group, settings->subject)))
        app->focus = side_that_lists(app, settings);
    catch_up(app);
    if (settings->list == LIST_ROWS)
        start_on_row_with_calls(app);
    if (settings->remark)
        app_say(app, "%s", settings->remark);
    if (settings->shows_facts)
        action_info(app);
    app->settings.shows_facts = false;
    return app;
}

void app_free(App *app) {
    if (!app)
        return;
    for (size_t i = 0; i < app->settings.views->count; i++)
        pane_clear(&app->panes[i]);
    free(app->panes);
    for (size_t i = 0; i < FOCUS_COUNT; i++)
        pane_clear(&app->sides[i]);
    while (app->visits.count)
        app_forget_visit(app);
    ARRAY_FREE(app->visits);
    ARRAY_FREE(app->bindings);
    ARRAY_FREE(app->view_buttons);
    ARRAY_FREE(app->tab_buttons);
    ARRAY_FREE(app->earlier_queries);
    ARRAY_FREE(app->trials);
    overlay_close(&app->overlay);
    string_pool_free(&app->dismissed);
    buffer_free(&app->prompt.text);
    buffer_free(&app->message);
    buffer_free(&app->effect_text);
    arena_free(&app->strings);
    free(app);
}

void app_handle(App *app, Gesture gesture) {
    buffer_clear(&app->effect_text);
    app->effect = EFFECT_NONE;
    if (gesture.key == MOUSE_RELEASE && !app->drag_start.key)
        return;
    if (gesture.key != MOUSE_RELEASE)
        app->drag_start = (Gesture){0};
    buffer_clear(&app->message);
    if (gesture.key == CONTROL('C'))
        app->effect = EFFECT_QUIT;
    else if (app->overlay.title)
        overlay_handle(app, gesture);
    else if (app->prompt.kind)
        prompt_handle(app, gesture.key);
    else if (gesture.key >= MOUSE_CLICK)
        mouse_handle(app, gesture);
    else
        app_press(app, gesture.key);
    catch_up(app);
}

Effect app_effect(const App *app) {
    return (Effect){app->effect, buffer_text(&app->effect_text), app->effect_line};
}
