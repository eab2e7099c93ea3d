/* Keeps the study, the trees and the cursors in step with the settings. */
#include "ui/app/state.h"

enum { SMALL_ENOUGH_TO_OPEN = 200 };

OutlineOptions app_outline_options(const App *app, Focus focus) {
    OutlineOptions options = settings_outline(&app->settings, app_summary(app));
    if (app->settings.view == VIEW_FLAME)
        options.order = FLAME_ORDER;
    return focus == FOCUS_MAIN ? options : (OutlineOptions){.percent_limit = options.percent_limit};
}

bool app_has_sides(const App *app) {
    return app->settings.view == VIEW_FLAT ||
           (app->settings.view == VIEW_BUILD && app->settings.query.group == GROUP_HEADER);
}

void app_drop_trees(App *app) {
    for (size_t i = 0; i < VIEW_COUNT; i++)
        outline_set_tree(&app->views[i].outline, NULL);
    for (size_t i = 0; i < FOCUS_COUNT; i++)
        outline_set_tree(&app->sides[i].outline, NULL);
}

static bool tell_study(App *app, const Settings *next) {
    Error error = {0};
    unsigned generation = study_generation(app->study);
    if (!study_apply(app->study, &next->query, next->filter, &error)) {
        app_say(app, "%s", error.message);
        return false;
    }
    if (study_generation(app->study) != generation)
        app_drop_trees(app);
    return true;
}

/* A tree starts open where the cost is, and under a filter where the matches are. */
static void open_first_branches(App *app, Outline *outline) {
    Tree *tree = outline->tree;
    if (!tree->nested || (app->settings.view != VIEW_TREE && app->settings.view != VIEW_LOCATIONS))
        return;
    if (outline->options.filtered)
        outline_open_all(outline, &tree->root, SMALL_ENOUGH_TO_OPEN);
    if (app->settings.view == VIEW_TREE) {
        outline_open_hot_path(outline, &tree->root);
        return;
    }
    Nodes roots = tree_children(tree, &tree->root, outline->options.order);
    Nodes below = roots.count ? tree_children(tree, roots.items[0], UNSORTED) : roots;
    if (below.count)
        outline_open_above(outline, below.items[0]);
}

bool app_select(App *app, const Label *label) {
    Pane *pane = app_main_pane(app);
    Group group = app->settings.view == VIEW_LOCATIONS ? label->group : app->settings.query.group;
    const Label *row = study_related_row(app->study, label, group);
    Node *node = row ? study_locate(app->study, pane->outline.tree, row) : NULL;
    /* A line's row already names its function. */
    if (node && node->depth > 1 && node->parent->label->group == GROUP_LINE &&
        node->parent->child_count == 1 && app->settings.view == VIEW_LOCATIONS)
        node = node->parent;
    return node && pane_show(pane, app_outline_options(app, FOCUS_MAIN), node);
}

static bool same_tree(const Settings *a, const Settings *b) {
    return a->view == b->view && settings_tree(a).shape == settings_tree(b).shape &&
           (a->view != VIEW_BUILD || a->query.group == b->query.group) &&
           (a->view != VIEW_SOURCE || a->subject.key == b->subject.key);
}

/* Where the cursor was before a change. */
typedef struct {
    Settings settings;
    Trail trail;
    const Label *label;
    size_t row;
    bool at_top;
} Bearings;

static Bearings take_bearings(App *app) {
    Pane *pane = app_main_pane(app);
    Bearings bearings = {app->settings, pane_trail(pane), app_label(app), pane->cursor, false};
    bearings.at_top = app->focus == FOCUS_MAIN && !pane->cursor && !pane->is_flame;
    if (app->settings.view == VIEW_SOURCE)
        bearings.label = study_find_row(app->study, GROUP_FUNCTION, app->settings.subject);
    return bearings;
}

/* The top row of a table is where the cursor starts, not a choice to carry into a new view. */
static bool carries_over(const App *app, const Bearings *before, bool fresh) {
    View from = before->settings.view;
    if (from == VIEW_BUILD && app->settings.view == VIEW_BUILD)
        return false;
    return !(before->at_top && fresh && (from == VIEW_FLAT || from == VIEW_BUILD));
}

static void restore_cursor(App *app, const Bearings *before, bool fresh) {
    Pane *pane = app_main_pane(app);
    OutlineOptions options = pane->outline.options;
    if (same_tree(&before->settings, &app->settings) && before->trail.count) {
        /* Someone at the top of a list wants the top of the next list too. */
        Node *node = before->at_top ? NULL : trail_follow(&before->trail, pane->outline.tree);
        pane_show(pane, options, node);
        bool row_is_gone =
            node && !node->depth && before->settings.query.group == app->settings.query.group;
        if (row_is_gone && before->settings.query.metric == app->settings.query.metric)
            pane_move(pane, (long)before->row);
        return;
    }
    app->focus = FOCUS_MAIN;
    pane->zoom_depth = 0;
    pane_show(pane, options, NULL);
    if (app->settings.view == VIEW_SOURCE)
        action_hottest_line(app);
    else if (before->label && carries_over(app, before, fresh))
        app_select(app, before->label);
}

static void drop_outdated_trees(App *app, const Settings *before) {
    if (before->inverted != app->settings.inverted) {
        outline_free(&app->views[VIEW_TREE].outline);
        outline_free(&app->views[VIEW_FLAME].outline);
    }
    if (before->timeline != app->settings.timeline ||
        before->query.group != app->settings.query.group)
        outline_free(&app->views[VIEW_BUILD].outline);
    if (before->subject.key != app->settings.subject.key) {
        outline_free(&app->views[VIEW_SOURCE].outline);
        app->views[VIEW_SOURCE] = (Pane){0};
    }
    app->flame_boxes.count = 0;
    app->sides_subject = NULL;
}

bool app_change(App *app, Settings settings) {
    Bearings before = take_bearings(app);
    build_settle_view(&settings, study_build_kind(app->study, settings.query.metric));
    bool accepted = tell_study(app, &settings);
    if (accepted) {
        app->settings = settings;
        drop_outdated_trees(app, &before.settings);
        Outline *outline = &app_main_pane(app)->outline;
        outline->options = app_outline_options(app, FOCUS_MAIN);
        bool fresh = !outline->tree;
        if (fresh)
            outline_set_tree(outline, settings_open_tree(&settings, app->study));
        if (fresh || before.settings.filter != settings.filter)
            open_first_branches(app, outline);
        restore_cursor(app, &before, fresh);
    }
    ARRAY_FREE(before.trail);
    return accepted;
}

bool app_change_query(App *app, Query query) {
    Settings settings = app->settings;
    Query before = settings.query;
    settings.query = query;
    if (!app_change(app, settings))
        return false;
    ARRAY_PUSH(app->earlier_queries, before);
    app->steps_before_filter = MIN(app->steps_before_filter, query.step_count);
    return true;
}

bool app_add_step(App *app, Step step) {
    Query query = app->settings.query;
    if (query_add_step(&query, step))
        return app_change_query(app, query);
    app_say(app, "That is more than %d zooms and transforms; Esc drops the newest.", MOST_STEPS);
    return false;
}

static void point_side(App *app, Focus side, const Label *subject) {
    Pane *pane = &app->sides[side];
    TreeRequest request = {.shape = side == FOCUS_CALLERS ? TREE_CALLERS : TREE_CALLEES,
                           .subject.key = subject ? subject->key : 0};
    if (side == FOCUS_CALLEES && app->settings.view == VIEW_BUILD)
        request.shape = TREE_CHAINS;
    outline_free(&pane->outline);
    *pane = (Pane){0};
    outline_set_tree(&pane->outline, study_tree(app->study, request));
    if (request.shape == TREE_CHAINS)
        outline_open_hot_path(&pane->outline, &pane->outline.tree->root);
    pane_show(pane, app_outline_options(app, side), NULL);
}

void app_follow_cursor(App *app) {
    const Node *node = pane_node(app_main_pane(app));
    const Label *subject = node ? node->label : NULL;
    if (app_has_sides(app) && (!subject || subject != app->sides_subject)) {
        point_side(app, FOCUS_CALLERS, subject);
        point_side(app, FOCUS_CALLEES, subject);
        app->sides_subject = subject;
    }
    if (!app_has_sides(app) || !pane_node(app_focused_pane(app)))
        app->focus = FOCUS_MAIN;
}
