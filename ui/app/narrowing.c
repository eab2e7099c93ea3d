/* Actions that leave rows out: the filter, zooms and the percent limit. */
#include "ui/app/actions.h"

static bool set_filter(App *app, const char *pattern) {
    Settings settings = app->settings;
    settings.filter = pattern && *pattern ? pattern : NULL;
    app->steps_before_filter = settings.query.step_count;
    return app_transition(app, settings);
}

/* People type names such as Hash#[] and paths such as c++/12 without escaping them. */
const char *app_keep_pattern(App *app, const char *typed) {
    Pattern *pattern = pattern_compile(typed, &(Error){0});
    Buffer literal = {0};
    pattern_quote(text_of(typed), &literal);
    bool quoted = app->settings.view->is_listing
                      ? !pattern
                      : literal.length > strlen(typed) && !study_would_match(app->study, typed) &&
                            study_would_match(app->study, buffer_string(&literal));
    const char *kept = app_keep(app, quoted ? buffer_text(&literal) : text_of(typed));
    if (quoted)
        app_say(app, pattern ? "no match as a pattern, so matched literally"
                             : "not a pattern, so matched literally");
    buffer_free(&literal);
    pattern_free(pattern);
    return kept;
}

static bool filter_by(App *app, const char *typed) {
    return set_filter(app, app_keep_pattern(app, typed));
}

static void filter_edited(App *app, const char *text) {
    filter_by(app, text);
}

static bool filter_accepted(App *app, const char *text) {
    if (!filter_by(app, text))
        return false;
    buffer_clear(&app->message);
    if (app->settings.filter && app_main_pane(app)->outline.tree->nested) {
        Node *node = pane_node(app_main_pane(app));
        if (node && tree_match(app_main_pane(app)->outline.tree, node) != MATCH_HERE)
            action_next_match(app);
    }
    return true;
}

static void filter_cancelled(App *app) {
    set_filter(app, app->filter_before_prompt);
}

void action_filter(App *app) {
    static const PromptKind FILTER = {"/", "a pattern for names, files and modules", filter_edited,
                                      filter_accepted, filter_cancelled};
    app->focus = FOCUS_MAIN;
    app->filter_before_prompt = app->settings.filter;
    prompt_open(&app->prompt, &FILTER, "");
}

static void go_to_match(App *app, bool backward) {
    Pane *pane = app_main_pane(app);
    if (!app_summary(app)->filtered) {
        app_say(app, "There is no pattern to match; / sets one.");
        return;
    }
    Node *node = pane_node(pane) ? pane_node(pane) : &pane->outline.tree->root;
    SearchEnd end = outline_next_match(&pane->outline, &node, backward);
    app->focus = FOCUS_MAIN;
    pane->zoom_depth = 0;
    if (end == SEARCH_FOUND)
        pane_show(pane, pane->outline.options, node);
    else if (end == SEARCH_EXHAUSTED)
        app_say(app, "Nothing here matches.");
    else if (progress_cancelled(app->options.progress))
        app_say(app, "interrupted");
    else
        app_say(app, "There are too many paths to search; the flat view lists every match.");
}

void action_next_match(App *app) {
    go_to_match(app, false);
}

void action_previous_match(App *app) {
    go_to_match(app, true);
}

static bool zoom_out(App *app, Group group, bool by_flag) {
    Query query = app->settings.query;
    for (size_t i = query.step_count; i-- > 0;) {
        const Step *step = &query.steps[i];
        if (step->kind == STEP_ONLY && step->group == group &&
            (step->pick == PICK_FLAG) == by_flag) {
            query_remove_step(&query, i);
            app_requery(app, query);
            return true;
        }
    }
    return false;
}

void app_zoom(App *app, const Label *row) {
    if (!zoom_out(app, row->group, false))
        app_add_step(app, (Step){STEP_ONLY, row->group, PICK_ROW, row->name, row->key});
}

static void zoom_by_row(App *app, Group group) {
    if (zoom_out(app, group, false) || !app_label(app))
        return;
    const Label *row = study_related_row(app->study, app_label(app), group);
    if (row && !row->is_placeholder)
        app_zoom(app, row);
    else
        app_say(app, "The profile names no %s for this row.", group_name(group));
}

void action_zoom_module(App *app) {
    zoom_by_row(app, GROUP_MODULE);
}

void action_zoom_thread(App *app) {
    Group group = app->settings.query.group;
    if (group != GROUP_PROCESS && group != GROUP_TASK && group != GROUP_PROGRAM)
        group = app_summary(app)->build ? GROUP_UNIT : GROUP_THREAD;
    zoom_by_row(app, group);
}

void action_zoom_kernel(App *app) {
    if (zoom_out(app, GROUP_FUNCTION, true))
        return;
    if (profile_has_flag(app_summary(app)->profile, FUNCTION_KERNEL))
        app_add_step(app, KERNEL_STEP);
    else
        app_say(app, "The profile has no kernel functions.");
}

/* Whether the newest step is that of the Enter which went into a group. */
static bool entered_group(const App *app) {
    const Query *query = &app->settings.query;
    if (!app->visits.count || !query->step_count)
        return false;
    const Query *before = &ARRAY_LAST(app->visits).settings.query;
    return before->step_count == query->step_count - 1 && before->group != query->group &&
           query->steps[before->step_count].group == before->group;
}

void action_widen(App *app) {
    Query query = app->settings.query;
    if (app->settings.filter && app->steps_before_filter >= query.step_count) {
        set_filter(app, NULL);
    } else if (entered_group(app)) {
        app_go_back(app);
    } else if (query.step_count) {
        query.step_count--;
        app_requery(app, query);
    } else if (app->settings.percent_limit > 0) {
        Settings settings = app->settings;
        settings.percent_limit = -1;
        app_transition(app, settings);
    } else {
        app->focus = FOCUS_MAIN;
    }
}

static bool limit_accepted(App *app, const char *typed) {
    Settings settings = app->settings;
    if (!*typed)
        typed = "0";
    if (settings_parse_percent(typed, &settings.percent_limit))
        return app_transition(app, settings);
    app_say(app, "type a number, such as 0.5");
    return false;
}

void action_percent_limit(App *app) {
    static const PromptKind LIMIT = {"Leave out rows under (%): ", "0 shows every row", NULL,
                                     limit_accepted, NULL};
    prompt_open(&app->prompt, &LIMIT, "");
}
