/* Actions in the Build view. */
#include "ui/app/state.h"

#include "ui/build_tabs.h"

void action_build_tab(App *app, size_t index) {
    BuildTabs tabs = build_tabs(app_summary(app)->build);
    Settings settings = app->settings;
    if (tabs.count) {
        build_tab_choose(&settings, &tabs.items[index % tabs.count]);
        app_change(app, settings);
    }
}

static size_t current_tab(const App *app) {
    return build_tab_index(&app->settings, app_summary(app)->build);
}

void action_next_tab(App *app) {
    action_build_tab(app, current_tab(app) + 1);
}

void action_previous_tab(App *app) {
    action_build_tab(app, current_tab(app) + build_tabs(app_summary(app)->build).count - 1);
}

void action_build_view(App *app) {
    if (app_summary(app)->build == BUILD_NONE)
        app_say(app, "The Build view needs -ftime-trace, -ftime-report or a .ninja_log.");
    else if (app->settings.view == VIEW_BUILD)
        action_next_tab(app);
    else
        action_show_view(app, VIEW_BUILD);
}

void action_build_enter(App *app) {
    const Label *label = app_label(app);
    if (!label || label->group != GROUP_UNIT) {
        (app->focus == FOCUS_MAIN && !app_has_sides(app) ? action_toggle : action_enter)(app);
        return;
    }
    Settings settings = app->settings;
    if (settings.query.group == GROUP_UNIT) {
        build_tab_choose(&settings, &build_tabs(app_summary(app)->build).items[1]);
        settings.filter = NULL;
    }
    query_add_step(&settings.query,
                   (Step){STEP_ONLY, GROUP_UNIT, PICK_ROW, label->name, label->key});
    app_visit(app, settings);
}

void action_system_headers(App *app) {
    Query query = app->settings.query;
    for (size_t i = 0; i < query.step_count; i++) {
        if (query.steps[i].pick == PICK_FLAG && query.steps[i].key == FUNCTION_SYSTEM) {
            query_remove_step(&query, i);
            app_change_query(app, query);
            return;
        }
    }
    if (profile_has_flag(app_summary(app)->profile, FUNCTION_SYSTEM))
        app_add_step(app, SYSTEM_HEADERS_STEP);
    else
        app_say(app, "The profile has no system headers.");
}
