/* Actions that move the cursor, and open or close branches. */
#include "ui/app/actions.h"

#include "ui/content/source_file.h"
#include "ui/text/display.h"

enum { EXPAND_BUDGET = 20000, SHIFT_STEP = 16 };

void action_up(App *app) {
    pane_move(app_focused_pane(app), -1);
}

void action_down(App *app) {
    pane_move(app_focused_pane(app), 1);
}

static void turn_page(App *app, long direction) {
    Pane *pane = app_focused_pane(app);
    long rows = direction * MAX(pane->area.height - 1, 1);
    pane_move(pane, rows);
    pane->top = (size_t)MAX(0, (long)pane->top + rows);
}

void action_page_up(App *app) {
    turn_page(app, -1);
}

void action_page_down(App *app) {
    turn_page(app, 1);
}

void action_first(App *app) {
    app_focused_pane(app)->cursor = 0;
}

void action_last(App *app) {
    Pane *pane = app_focused_pane(app);
    pane_move(pane, (long)pane->outline.rows.count);
}

void action_left(App *app) {
    Pane *pane = app_focused_pane(app);
    Node *node = pane_node(pane);
    if (pane->shift) {
        pane->shift = MAX(pane->shift - SHIFT_STEP, 0);
    } else if (node && outline_is_open(&pane->outline, node)) {
        outline_set_open(&pane->outline, pane->cursor, false);
    } else if (node && node->depth > 1) {
        while (pane_node(pane) != node->parent)
            pane->cursor--;
    }
}

static bool is_fully_open(Pane *pane, Node *node) {
    return outline_is_open(&pane->outline, node) && !outline_left_out(&pane->outline, node);
}

void action_right(App *app) {
    Pane *pane = app_focused_pane(app);
    Node *node = pane_node(pane);
    if (!node)
        return;
    const char *source = listing_text(node);
    if (is_fully_open(pane, node))
        pane_move(pane, 1);
    else if (node->expandable)
        outline_set_open(&pane->outline, pane->cursor, true);
    else if (!display_fits(text_of(source ? source : node->label->name), pane->shift + SHIFT_STEP))
        pane->shift += SHIFT_STEP;
}

static void cycle_focus(App *app, unsigned step) {
    if (!app_side_panes(app))
        return;
    do
        app->focus = (app->focus + step) % FOCUS_COUNT;
    while (app->focus != FOCUS_MAIN && !pane_node(app_focused_pane(app)));
}

/* In a view with tabs, the next tab comes after the last pane. */
void action_next_pane(App *app) {
    cycle_focus(app, 1);
    if (app->focus == FOCUS_MAIN)
        app_turn_tab(app, false);
}

void action_previous_pane(App *app) {
    if (view_has_tabs(app->settings.view) && app->focus == FOCUS_MAIN)
        app_turn_tab(app, true);
    else
        cycle_focus(app, FOCUS_COUNT - 1);
}

/* In the flat table, perf's keys for a row's call chain act on the callers pane. */
static Pane *pane_with_branches(App *app) {
    if (app->focus == FOCUS_MAIN && app_side_panes(app) &&
        !app_main_pane(app)->outline.tree->nested)
        cycle_focus(app, 1);
    return app_focused_pane(app);
}

void action_toggle(App *app) {
    Pane *pane = pane_with_branches(app);
    Node *node = pane_node(pane);
    if (node)
        outline_set_open(&pane->outline, pane->cursor, !is_fully_open(pane, node));
}

static void expand(App *app, bool everything) {
    Pane *pane = pane_with_branches(app);
    Node *node = pane_node(pane);
    if (!node)
        return;
    if (!outline_open_all(&pane->outline, everything ? &pane->outline.tree->root : node,
                          EXPAND_BUDGET))
        app_say(app,
                progress_cancelled(app->options.progress)
                    ? "interrupted"
                    : "Expanded the heaviest branches; there are too many to expand them all.");
    pane_show(pane, pane->outline.options, node);
}

void action_expand(App *app) {
    expand(app, false);
}

void action_expand_all(App *app) {
    expand(app, true);
}

static void collapse(App *app, bool everything) {
    Pane *pane = app_focused_pane(app);
    Node *node = pane_node(pane);
    if (!node)
        return;
    while (everything && node->depth > 1)
        node = node->parent;
    outline_close_all(&pane->outline, everything ? node->parent : node);
    pane_show(pane, pane->outline.options, node);
}

void action_collapse(App *app) {
    collapse(app, false);
}

void action_collapse_all(App *app) {
    collapse(app, true);
}

void action_hot_path(App *app) {
    Pane *pane = pane_with_branches(app);
    Node *node = pane_node(pane);
    if (node)
        pane_show(pane, pane->outline.options, outline_open_hot_path(&pane->outline, node));
}
