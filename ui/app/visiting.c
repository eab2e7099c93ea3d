/* Actions that go somewhere else. */
#include "ui/app/actions.h"

static void enter_side_panes(App *app) {
    for (Focus side = FOCUS_CALLEES; side > FOCUS_MAIN; side--)
        app->focus = pane_node(&app->sides[side]) ? side : app->focus;
    if (app->focus == FOCUS_MAIN)
        action_row_menu(app);
}

void action_enter(App *app) {
    Node *node = pane_node(app_focused_pane(app));
    bool in_main = app->focus == FOCUS_MAIN;
    if (!node || (in_main && app_screen(app)->enter && app_screen(app)->enter(app, node)))
        return;
    if (in_main && app_side_panes(app) && node->depth == 1)
        enter_side_panes(app);
    else
        app_go_to_row(app, node->label);
}

void action_invert(App *app) {
    Settings settings = app->settings;
    settings.inverted = !settings.inverted;
    app_transition(app, settings);
}
