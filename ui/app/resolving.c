/* Source lines that a profile has only on request. */
#include "ui/app/state.h"

bool app_awaits_lines(App *app, void (*retry)(App *app)) {
    if (!study_defers_lines(app->study))
        return false;
    app->effect = EFFECT_RESOLVE_LINES;
    app->retry = retry;
    return true;
}

static void change_to_awaited(App *app) {
    app_change(app, app->awaited);
}

bool app_change_awaits_lines(App *app, const Settings *settings) {
    if (!settings_need_lines(settings) || !app_awaits_lines(app, change_to_awaited))
        return false;
    app->awaited = *settings;
    return true;
}

void app_resume_with(App *app, Study *study) {
    Error error = {0};
    app->effect = EFFECT_NONE;
    if (!study_apply(study, &app->settings.query, NULL, &error) ||
        !study_filter(study, app->settings.filter, &error)) {
        app_say(app, "%s", error.message);
        return;
    }
    app_remember_visit(app);
    app_drop_trees(app);
    app->study = study;
    action_back(app);
    app->retry(app);
    app_follow_cursor(app);
}
