/* Actions that switch what is shown, and how figures and names are written. */
#include "ui/app/actions.h"

void action_toggle_relative(App *app) {
    if (app_summary(app)->base_runs) {
        app_say(app, "Shares are of each side's whole total; %% shows them.");
        return;
    }
    Settings settings = app->settings;
    settings.relative = !settings.relative;
    app_transition(app, settings);
    const char *part =
        settings.view == settings.views->disassembly ? "the function" : "what is selected";
    app_say(app, "Percentages are of %s.", settings.relative ? part : "the whole profile");
}

void action_toggle_absolute(App *app) {
    Query query = app->settings.query;
    query.by_share = !query.by_share;
    if (app_summary(app)->base_runs)
        app_requery(app, query);
    else
        app->settings.absolute = !app->settings.absolute;
}

void action_toggle_titles(App *app) {
    app->hide_titles = !app->hide_titles;
}

void action_toggle_full_names(App *app) {
    app->full_names = !app->full_names;
    app_say(app, app->full_names ? "Names are shown whole." : "Long names are shortened.");
}

void action_toggle_warnings(App *app) {
    NoteList fresh = app_fresh_warnings(app);
    ARRAY_EACH (warning, fresh)
        string_pool_intern(&app->dismissed, text_of(warning->text));
    if (!fresh.count && app->dismissed.texts.count == 1) {
        app_say(app, "There are no warnings.");
    } else if (!fresh.count) {
        string_pool_free(&app->dismissed);
        string_pool_init(&app->dismissed);
    }
    ARRAY_FREE(fresh);
}
