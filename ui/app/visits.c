#include "ui/app/visits.h"

void app_remember_visit(App *app) {
    Visit visit = {app->settings,
                   app->focus,
                   pane_trail(app_main_pane(app)),
                   pane_trail(app_focused_pane(app)),
                   app_main_pane(app)->top,
                   app_main_pane(app)->zoom_depth};
    ARRAY_PUSH(app->visits, visit);
}

void app_forget_visit(App *app) {
    Visit *visit = &app->visits.items[--app->visits.count];
    ARRAY_FREE(visit->main);
    ARRAY_FREE(visit->side);
}

bool app_visit(App *app, Settings settings) {
    app_remember_visit(app);
    if (app_transition(app, settings))
        return true;
    app_forget_visit(app);
    return false;
}

static void retrace(Pane *pane, const Trail *trail) {
    pane_show(pane, pane->outline.options, trail_follow(trail, pane->outline.tree));
}

void app_go_back(App *app) {
    if (!app->visits.count) {
        app->focus = FOCUS_MAIN;
        return;
    }
    const Visit *visit = &ARRAY_LAST(app->visits);
    if (app_transition(app, visit->settings)) {
        app_main_pane(app)->zoom_depth = visit->zoom_depth;
        retrace(app_main_pane(app), &visit->main);
        app_main_pane(app)->top = visit->top;
        app_follow_cursor(app);
        app->focus = visit->focus;
        retrace(app_focused_pane(app), &visit->side);
    }
    app_forget_visit(app);
}

/* Drops whatever keeps rows off the list without changing their figures. */
static Settings listing_everything(Settings settings) {
    settings.filter = NULL;
    settings.top = 0;
    settings.percent_limit = -1;
    for (size_t i = settings.query.step_count; i-- > 0;)
        if (settings.query.steps[i].kind == STEP_ONLY &&
            !step_selects_samples(&settings.query.steps[i]))
            query_remove_step(&settings.query, i);
    return settings;
}

void app_go_to_row(App *app, const Label *label) {
    Settings settings = app->settings;
    Focus focus = app->focus;
    settings.view = app_side_panes(app) ? settings.view : settings.views->home;
    settings.query.group = label->group;
    app_remember_visit(app);
    if ((app_transition(app, settings) && app_select(app, label)) ||
        (app_transition(app, listing_everything(settings)) && app_select(app, label))) {
        app->focus = focus;
        return;
    }
    app_go_back(app);
    app_say(app, "The report has no row for %s; Right expands it here.", label->name);
}
