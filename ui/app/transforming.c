/* Actions that transform the stacks themselves, and undo. */
#include "ui/app/actions.h"

static void transform_row(App *app, StepKind kind) {
    const Node *node = pane_node(app_focused_pane(app));
    if (!node)
        return;
    const Label *label = node->label;
    if (node_is_profiled(node) && !label->include)
        app_add_step(app, (Step){kind, label->group, PICK_ROW, label->name, label->key});
    else
        app_say(app, "This row is no code of the profile's, so there is nothing to %s.",
                step_kind_name(kind));
}

void action_focus(App *app) {
    transform_row(app, STEP_FOCUS);
}

void action_ignore(App *app) {
    transform_row(app, STEP_IGNORE);
}

void action_hide(App *app) {
    transform_row(app, STEP_HIDE);
}

void action_fold_recursion(App *app) {
    Query query = app->settings.query;
    query.fold_recursion = !query.fold_recursion;
    app_requery(app, query);
}

static bool lists_inlined_function(App *app) {
    const Label *function = app->settings.view->is_listing
                                ? study_find_row(app->study, GROUP_FUNCTION, app->settings.subject)
                                : NULL;
    return function && function->flags & FUNCTION_INLINED;
}

void action_inline(App *app) {
    Query query = app->settings.query;
    query.shows_inlined = !query.shows_inlined;
    bool can_inline = app_summary(app)->can_inline;
    if (query.shows_inlined && !can_inline)
        app_say(app, "Inlined functions are found only in perf.data and samply's files.");
    else if (!query.shows_inlined && can_inline && lists_inlined_function(app))
        app_say(app, "This function is only ever inlined. Close its listing first, with q.");
    else
        app_requery(app, query);
}

static void toggle_headers(App *app, Step step) {
    Query query = app->settings.query;
    for (size_t i = 0; i < query.step_count; i++) {
        if (query.steps[i].pick == PICK_FLAG && query.steps[i].key == step.key) {
            query_remove_step(&query, i);
            app_requery(app, query);
            return;
        }
    }
    if (profile_has_flag(app_summary(app)->profile, FUNCTION_SYSTEM))
        app_add_step(app, step);
    else
        app_say(app, "The profile has no system headers.");
}

void action_system_headers(App *app) {
    toggle_headers(app, SYSTEM_HEADERS_STEP);
}

void action_direct_headers(App *app) {
    toggle_headers(app, DIRECT_HEADERS_STEP);
}

void action_wrappers(App *app) {
    Query query = app->settings.query;
    query.shows_wrappers = !query.shows_wrappers;
    if (app_summary(app)->build == BUILD_PROCESSES)
        app_requery(app, query);
    else
        app_say(app, "Only a recording has wrappers.");
}

void action_undo(App *app) {
    Settings settings = app->settings;
    if (!app->earlier_queries.count) {
        app_say(app, "There is %s.",
                settings.filter ? "no transform to undo; Esc drops the filter" : "nothing to undo");
        return;
    }
    settings.query = ARRAY_LAST(app->earlier_queries);
    if (app_transition(app, settings))
        app->earlier_queries.count--;
}

#define COMMANDS "focus, ignore, hide or group-by RE; time FROM,TO; pid N; tid N; fold"

static bool keep_samples(App *app, Text command, const char *argument) {
    Query query = app->settings.query;
    Error error = {0};
    argument = app_keep(app, text_of(argument));
    if (text_is(command, "time"))
        query_keep_time(&query, argument, &error);
    else
        query_keep_ids(&query, text_is(command, "pid") ? GROUP_PROCESS : GROUP_TASK, argument,
                       &error);
    if (error_is_set(&error))
        app_say(app, "%s", error.message);
    return !error_is_set(&error) && app_requery(app, query);
}

static bool run_command(App *app, const char *typed) {
    Text argument = text_of(typed);
    Text command = text_take_word(&argument);
    if (!command.length)
        return true;
    if (text_is(command, "fold") || text_is(command, "fold-recursion")) {
        action_fold_recursion(app);
        return true;
    }
    if (text_is(command, "group-by") && argument.length)
        return app_group_by(app, argument.start);
    if (text_is(command, "time") || text_is(command, "pid") || text_is(command, "tid"))
        return keep_samples(app, command, argument.start);
    for (StepKind kind = STEP_FOCUS; kind <= STEP_HIDE && argument.length; kind++)
        if (text_is(command, step_kind_name(kind)))
            return app_add_step(app, (Step){kind, GROUP_FUNCTION, PICK_PATTERN,
                                            app_keep_pattern(app, argument.start), 0});
    app_say(app, "try " COMMANDS);
    return false;
}

void action_command(App *app) {
    static const PromptKind COMMAND = {":", COMMANDS, NULL, run_command, NULL};
    prompt_open(&app->prompt, &COMMAND, "");
}
