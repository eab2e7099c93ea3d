/* Actions that lead to source code. */
#include "ui/app/state.h"

#include <math.h>

static double heat(const Node *line) {
    return line->depth == 1 && (line->change || figure_known(costs_weight(&line->costs)))
               ? node_significance(line, false)
               : -INFINITY;
}

static bool is_hotter(const NodeList *rows, size_t a, size_t b) {
    double difference = heat(rows->items[a]) - heat(rows->items[b]);
    return difference > 0 || (!(difference < 0) && a < b);
}

/* Goes to the hottest line, or to the one that ranks next after the cursor's. */
static bool go_to_hot_line(Pane *pane, bool after_cursor, bool backward) {
    const NodeList *rows = &pane->outline.rows;
    size_t best = SIZE_MAX;
    for (size_t row = 0; row < rows->count; row++) {
        bool eligible = !after_cursor ||
                        (row != pane->cursor && is_hotter(rows, pane->cursor, row) != backward);
        if (eligible && isfinite(heat(rows->items[row])) &&
            (best == SIZE_MAX || is_hotter(rows, row, best) != backward))
            best = row;
    }
    if (best != SIZE_MAX)
        pane->cursor = best;
    return best != SIZE_MAX;
}

void action_hottest_line(App *app) {
    go_to_hot_line(app_main_pane(app), false, false);
}

void action_next_hot_line(App *app) {
    if (!go_to_hot_line(app_main_pane(app), true, false))
        action_hottest_line(app);
}

void action_previous_hot_line(App *app) {
    go_to_hot_line(app_main_pane(app), true, true);
}

static void go_to_line(Pane *pane, const Label *line) {
    for (size_t row = 0; row < pane->outline.rows.count; row++)
        if (pane->outline.rows.items[row]->label->key == line->key)
            pane->cursor = row;
}

static void annotate(App *app, const Label *label) {
    const Label *function = study_related_row(app->study, label, GROUP_FUNCTION);
    if (!function || function->is_placeholder) {
        app_say(app, "The profile names no source for this row.");
        return;
    }
    Settings settings = app->settings;
    settings_choose_subject(&settings, LIST_ROWS, (Subject){function->name, function->key});
    settings.filter = NULL;
    if (app_visit(app, settings) && label->group == GROUP_LINE)
        go_to_line(app_main_pane(app), label);
}

void action_annotate(App *app) {
    if (app_label(app))
        annotate(app, app_label(app));
}

void action_follow_call(App *app) {
    Pane *pane = app_main_pane(app);
    Node *node = pane_node(pane);
    if (node && node->depth > 1) {
        annotate(app, node->label);
        return;
    }
    Nodes callees = node ? tree_children(pane->outline.tree, node, UNSORTED) : (Nodes){0};
    if (callees.count)
        annotate(app, callees.items[0]->label);
    else
        app_say(app, "The profile has no call from this line.");
}

void action_leave_source(App *app) {
    if (app->settings.filter)
        action_widen(app);
    else if (app->visits.count)
        action_back(app);
    else
        action_flat_view(app);
}

void action_edit(App *app) {
    const Node *node = pane_node(app_focused_pane(app));
    const Label *label = node ? node->label : NULL;
    if (label && label->group != GROUP_LINE && !label->line && node_is_profiled(node))
        label = study_related_row(app->study, label, GROUP_LINE);
    if (!label || !label->file) {
        app_say(app, "The profile names no source file for this row.");
    } else if (source_find(app->settings.sources, label->file, &app->effect_text)) {
        app->effect = EFFECT_EDIT;
        app->effect_line = MAX(label->line, 1);
    } else {
        app_say(app, "Cannot find %s; try --source-path or --map-path.", label->file);
    }
}
