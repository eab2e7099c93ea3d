#include "ui/app/state.h"

enum { WHEEL_ROWS = 3 };

static void click_title(App *app, const Pane *pane, int x) {
    int end = pane->titles.x;
    SortKey key = SORT_NAME;
    for (size_t i = 0; key == SORT_NAME && i < pane->columns.count; i++) {
        end += pane->columns.items[i].width + 1;
        if (x <= end)
            key = pane->columns.items[i].figure;
    }
    if (key != SORT_NONE)
        action_sort_by(app, key);
}

/* A click on the cursor's own row opens it. */
static void click_row(App *app, Focus focus, Pane *pane, int y) {
    size_t row = pane->top + (size_t)(y - pane->area.y);
    if (row >= pane->outline.rows.count)
        return;
    bool again = app->focus == focus && pane->cursor == row;
    app->focus = focus;
    pane->cursor = row;
    if (again && pane_node(pane)->expandable)
        action_toggle(app);
    else if (again)
        actions_dispatch(app, PRESS_ENTER);
}

static void turn_wheel(Pane *pane, long rows) {
    pane->top = (size_t)MAX(0, (long)pane->top + rows);
    pane_move(pane, rows);
}

void mouse_handle(App *app, Event event) {
    Focus focus = FOCUS_MAIN;
    for (Focus side = FOCUS_CALLERS; app_has_sides(app) && side < FOCUS_COUNT; side++)
        if (rect_contains(app->sides[side].area, event.x, event.y))
            focus = side;
    Pane *pane = focus == FOCUS_MAIN ? app_main_pane(app) : &app->sides[focus];
    if (pane->is_flame &&
        (event.key != MOUSE_CLICK || rect_contains(pane->area, event.x, event.y))) {
        flame_mouse(app, event);
    } else if (event.key != MOUSE_CLICK) {
        turn_wheel(pane, event.key == MOUSE_WHEEL_UP ? -WHEEL_ROWS : WHEEL_ROWS);
    } else if (rect_contains(pane->area, event.x, event.y)) {
        click_row(app, focus, pane, event.y);
    } else if (rect_contains(pane->titles, event.x, event.y)) {
        click_title(app, pane, event.x);
    } else {
        for (View view = 0; view < VIEW_COUNT; view++)
            if (rect_contains(app->tabs[view], event.x, event.y))
                action_show_view(app, view);
        for (size_t tab = 0; app->settings.view == VIEW_BUILD && tab < MOST_BUILD_TABS; tab++)
            if (rect_contains(app->build_tabs[tab], event.x, event.y))
                action_build_tab(app, tab);
    }
}
