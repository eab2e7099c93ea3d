/* Actions that go somewhere else, and come back. */
#include "ui/app/state.h"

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
    if (app_change(app, settings))
        return true;
    app_forget_visit(app);
    return false;
}

static void retrace(Pane *pane, const Trail *trail) {
    pane_show(pane, pane->outline.options, trail_follow(trail, pane->outline.tree));
}

void action_back(App *app) {
    if (!app->visits.count) {
        app->focus = FOCUS_MAIN;
        return;
    }
    const Visit *visit = &ARRAY_LAST(app->visits);
    if (app_change(app, visit->settings)) {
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
            !group_is_by_task(settings.query.steps[i].group))
            query_remove_step(&settings.query, i);
    return settings;
}

static void go_to_row(App *app, const Label *label) {
    Settings settings = app->settings;
    Focus focus = app->focus;
    settings.view = app_has_sides(app) ? settings.view : VIEW_FLAT;
    settings.query.group = label->group;
    app_remember_visit(app);
    if ((app_change(app, settings) && app_select(app, label)) ||
        (app_change(app, listing_everything(settings)) && app_select(app, label))) {
        app->focus = focus;
        return;
    }
    action_back(app);
    app_say(app, "The report has no row for %s; Right expands it here.", label->name);
}

static void go_into_group(App *app, const Label *label) {
    Settings settings = app->settings;
    settings.view = VIEW_FLAT;
    settings.filter = NULL;
    settings.query.group = GROUP_FUNCTION;
    query_add_step(&settings.query,
                   (Step){STEP_ONLY, label->group, PICK_ROW, label->name, label->key});
    if (app_visit(app, settings))
        pane_show(app_main_pane(app), app_outline_options(app, FOCUS_MAIN), NULL);
}

void action_enter(App *app) {
    Pane *pane = app_focused_pane(app);
    Node *node = pane_node(pane);
    if (!node)
        return;
    const Label *label = node->label;
    if (app->settings.view == VIEW_LOCATIONS && label->group != GROUP_FUNCTION) {
        Nodes below = tree_children(pane->outline.tree, node, pane->outline.options.order);
        if (label->group == GROUP_LINE && below.count == 1)
            go_to_row(app, below.items[0]->label);
        else
            action_toggle(app);
    } else if (app->focus != FOCUS_MAIN || !app_has_sides(app) || node->depth > 1) {
        go_to_row(app, label);
    } else if (label->group != GROUP_FUNCTION && app->settings.view != VIEW_BUILD) {
        go_into_group(app, label);
    } else {
        for (Focus side = FOCUS_CALLEES; side > FOCUS_MAIN; side--)
            app->focus = pane_node(&app->sides[side]) ? side : app->focus;
        if (app->focus == FOCUS_MAIN)
            action_row_menu(app);
    }
}

void action_show_view(App *app, View view) {
    Settings settings = app->settings;
    settings.view = view;
    /* Units make a poor tree, so leaving their tab goes back to events. */
    if (app->settings.view == VIEW_BUILD && settings.query.group == GROUP_UNIT)
        settings.query.group = GROUP_FUNCTION;
    app_change(app, settings);
}

void action_flat_view(App *app) {
    action_show_view(app, VIEW_FLAT);
}

void action_tree_view(App *app) {
    action_show_view(app, VIEW_TREE);
}

void action_locations_view(App *app) {
    action_show_view(app, VIEW_LOCATIONS);
}

void action_flame_view(App *app) {
    action_show_view(app, VIEW_FLAME);
}

void action_invert(App *app) {
    Settings settings = app->settings;
    settings.inverted = !settings.inverted;
    app_change(app, settings);
}
