/* Actions that lead to source code. */
#include "ui/app/actions.h"

static void go_to_line(Pane *pane, const Label *line) {
    for (size_t row = 0; row < pane->outline.rows.count; row++)
        if (pane->outline.rows.items[row]->label->key == line->key)
            pane->cursor = row;
}

/* An #include line of the file that the row stands for, or NULL. */
static const Label *find_include(App *app, const Label *label) {
    bool is_file = label->group == GROUP_HEADER || label->group == GROUP_UNIT;
    if (!label->include && !is_file)
        return NULL;
    Buffer name = {0};
    if (label->include)
        buffer_printf(&name, "%s:%u", label->file, label->line);
    const Label *line =
        study_find_row(app->study, GROUP_INCLUDE, (Subject){is_file ? label->name : name.bytes, 0});
    buffer_free(&name);
    return line;
}

static void list_includes(App *app, const Label *line, bool is_chosen) {
    Settings settings = app->settings;
    settings_choose_subject(&settings, LIST_ROWS, (Subject){line->file, line->key});
    settings.query.group = GROUP_INCLUDE;
    settings.tab = NULL;
    settings.filter = NULL;
    if (app_visit(app, settings) && is_chosen)
        go_to_line(app_main_pane(app), line);
}

/* A function without source lines may still have instructions. If it has neither, the source view
 * stays, since it says how to get the lines. */
static void fall_back_to_instructions(App *app) {
    const Views *views = app->settings.views;
    if (app->settings.view != views->listing || !app_main_pane(app)->outline.tree->absence ||
        !app_summary(app)->has_addresses)
        return;
    app_show_view(app, views->disassembly);
    if (app_main_pane(app)->outline.tree->absence)
        app_show_view(app, views->listing);
    else
        app_say(app, "These are its instructions, since it has no source lines; a says why.");
}

void app_annotate(App *app, const Label *label) {
    const Label *line = find_include(app, label);
    if (line) {
        list_includes(app, line, label->include != NULL);
        return;
    }
    const Label *function = study_related_row(app->study, label, GROUP_FUNCTION);
    if (!function || function->is_placeholder || app->settings.query.group == GROUP_INCLUDE) {
        app_say(app, "The profile names no source for this row.");
        return;
    }
    Settings settings = app->settings;
    settings_choose_subject(&settings, LIST_ROWS, (Subject){function->name, function->key});
    settings.filter = NULL;
    /* A line may lead to a function that was inlined there. */
    settings.query.shows_inlined |= settings.view == app->settings.view &&
                                    function->flags & FUNCTION_INLINED &&
                                    app_summary(app)->can_inline;
    if (!app_visit(app, settings))
        return;
    fall_back_to_instructions(app);
    if (label->group == GROUP_LINE)
        go_to_line(app_main_pane(app), label);
}

void action_annotate(App *app) {
    if (app_label(app))
        app_annotate(app, app_label(app));
}

void action_edit(App *app) {
    const Node *node = pane_node(app_focused_pane(app));
    const Label *label = node ? node->label : NULL;
    if (label && label->group != GROUP_LINE && label->group != GROUP_HEADER && !label->line &&
        node_is_profiled(node))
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
