/* Actions that lead to source code. */
#include "ui/app/actions.h"

static void go_to_line(Pane *pane, const Label *line) {
    for (size_t row = 0; row < pane->outline.rows.count; row++)
        if (pane->outline.rows.items[row]->label->key == line->key)
            pane->cursor = row;
}

void app_annotate(App *app, const Label *label) {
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
        app_annotate(app, app_label(app));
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
