#include "ui/app/actions.h"

enum { WHEEL_ROWS = 3 };

static void click_title(App *app, const Pane *pane, int x) {
    int end = pane->titles.x + pane->margin;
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
        app_press(app, PRESS_ENTER);
}

static void turn_wheel(Pane *pane, long rows) {
    pane->top = (size_t)MAX(0, (long)pane->top + rows);
    pane_move(pane, rows);
}

static void click_tab_bars(App *app, Gesture click) {
    ARRAY_EACH (button, app->view_buttons)
        if (rect_contains(button->area, click.x, click.y))
            app_show_view(app, button->view);
    for (size_t tab = 0; tab < app->tab_buttons.count; tab++)
        if (rect_contains(app->tab_buttons.items[tab], click.x, click.y))
            app_show_tab(app, tab);
}

void mouse_handle(App *app, Gesture gesture) {
    if (app_screen(app)->mouse && app_screen(app)->mouse(app, gesture))
        return;
    Focus focus = FOCUS_MAIN;
    for (Focus side = FOCUS_CALLERS; app_side_panes(app) && side < FOCUS_COUNT; side++)
        if (rect_contains(app->sides[side].area, gesture.x, gesture.y))
            focus = side;
    Pane *pane = focus == FOCUS_MAIN ? app_main_pane(app) : &app->sides[focus];
    if (gesture.key != MOUSE_CLICK) {
        turn_wheel(pane, gesture.key == MOUSE_WHEEL_UP ? -WHEEL_ROWS : WHEEL_ROWS);
    } else if (rect_contains(pane->area, gesture.x, gesture.y)) {
        click_row(app, focus, pane, gesture.y);
    } else if (rect_contains(pane->titles, gesture.x, gesture.y)) {
        click_title(app, pane, gesture.x);
    } else {
        click_tab_bars(app, gesture);
    }
}
