#include "ui/app/transition.h"

#include "ui/content/tabs.h"

enum { SMALL_ENOUGH_TO_OPEN = 200 };
#define LEAST_FOLLOWED_PERCENT 0.5

static void drop_trees(App *app) {
    for (size_t i = 0; i < app->settings.views->count; i++)
        outline_set_tree(&app->panes[i].outline, NULL);
    for (size_t i = 0; i < FOCUS_COUNT; i++)
        outline_set_tree(&app->sides[i].outline, NULL);
}

static bool tell_study(App *app, const Settings *next) {
    Error error = {0};
    unsigned generation = study_generation(app->study);
    if (!study_prepare(app->study, settings_tree(next), &error) ||
        !study_apply(app->study, &next->query, next->filter, &error)) {
        app_say(app, "%s", error.message);
        return false;
    }
    if (study_generation(app->study) != generation)
        drop_trees(app);
    return true;
}

/* A tree starts open where its view chooses, and under a filter where the matches are. */
static void open_first_branches(App *app, Outline *outline) {
    outline->options.screen_rows -= outline->options.screen_rows && outline->tree->caveat;
    if (!outline->tree->nested || !app_screen(app)->open_branches || !app->view_height)
        return;
    outline_drop_previews(outline);
    outline->opens_previews = true;
    if (outline->options.filtered)
        outline_open_all(outline, &outline->tree->root, SMALL_ENOUGH_TO_OPEN);
    app_screen(app)->open_branches(outline);
    outline->opens_previews = false;
}

void app_set_view_height(App *app, int height) {
    Pane *pane = app_main_pane(app);
    bool refits =
        !app->view_height || (app->view_height != MAX(height, 1) && pane_is_at_start(pane));
    app->view_height = MAX(height, 1);
    if (!refits || !app_screen(app)->open_branches)
        return;
    pane->outline.options = app_outline_options(app, FOCUS_MAIN);
    open_first_branches(app, &pane->outline);
    pane_show(pane, pane->outline.options, pane_node(pane));
}

static Node *locate(App *app, Tree *tree, const Label *label) {
    if (app_screen(app)->locate)
        return app_screen(app)->locate(app->study, tree, label);
    const Label *row = study_related_row(app->study, label, app->settings.query.group);
    return row ? study_locate(app->study, tree, row) : NULL;
}

bool app_select(App *app, const Label *label) {
    Pane *pane = app_main_pane(app);
    Node *node = locate(app, pane->outline.tree, label);
    return node && pane_show(pane, app_outline_options(app, FOCUS_MAIN), node);
}

static bool same_tree(const Settings *a, const Settings *b) {
    if (a->view != b->view)
        return false;
    return a->view->is_listing ? a->subject.key == b->subject.key
                               : view_has_same_rows(a->view, a, b);
}

/* Where the cursor was before a transition. */
typedef struct {
    Settings settings;
    Trail trail;
    const Label *label; /* NULL unless the user chose a row */
    size_t row;
    bool at_top;
} Bearings;

static Bearings take_bearings(App *app) {
    Pane *pane = app_main_pane(app);
    Bearings bearings = {app->settings, pane_trail(pane), app_label(app), pane->cursor, false};
    bearings.at_top = app->focus == FOCUS_MAIN && pane_is_at_start(pane);
    if (app->settings.view->is_listing)
        bearings.label = study_find_row(app->study, settings_subject_group(&app->settings),
                                        app->settings.subject);
    else if (bearings.at_top)
        bearings.label = NULL;
    return bearings;
}

/* Going to a row that has next to no cost in the new view would leave the user among such rows, far
 * from those that matter. Enter goes there all the same. */
static void follow_into_view(App *app, const Label *label) {
    Pane *pane = app_main_pane(app);
    size_t before = pane->cursor;
    if (!app_select(app, label) || pane->outline.tree->nested)
        return;
    bool by_self = tree_sort_key(pane->outline.tree, pane->outline.options.order) != SORT_TOTAL;
    if (pane->cursor >= pane->outline.options.screen_rows &&
        node_significance(pane_node(pane), by_self) < LEAST_FOLLOWED_PERCENT)
        pane->cursor = before;
}

static void restore_cursor(App *app, const Bearings *before, bool fresh) {
    Pane *pane = app_main_pane(app);
    OutlineOptions options = pane->outline.options;
    if (same_tree(&before->settings, &app->settings) && before->trail.count) {
        /* A cursor at the top stays at the top, whichever row is there now. */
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
    /* Each tab starts at its top, and another view where it was left. */
    const View *from = view_owner(before->settings.view);
    bool turns_tab = from->tabs && from == view_owner(app->settings.view);
    pane_show(pane, options, fresh || turns_tab ? NULL : pane_node(pane));
    if (app_screen(app)->place_cursor)
        app_screen(app)->place_cursor(app);
    else if (before->label && !turns_tab)
        follow_into_view(app, before->label);
}

static void drop_outdated_trees(App *app, const Settings *before) {
    const Views *views = app->settings.views;
    for (size_t i = 0; i < views->count; i++) {
        Pane *pane = &app->panes[i];
        pane->boxes.count = 0;
        if (view_has_same_rows(views->items[i], before, &app->settings))
            continue;
        /* Another function's listing starts unscrolled. */
        if (views->items[i]->is_listing)
            pane_clear(pane);
        else
            outline_free(&pane->outline);
    }
    app->sides_subject = NULL;
}

bool app_transition(App *app, Settings settings) {
    Bearings before = take_bearings(app);
    tabs_settle(&settings, app->study);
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

bool app_requery(App *app, Query query) {
    Settings settings = app->settings;
    Query before = settings.query;
    settings.query = query;
    if (!app_transition(app, settings))
        return false;
    ARRAY_PUSH(app->earlier_queries, before);
    app->steps_before_filter = MIN(app->steps_before_filter, query.step_count);
    return true;
}

bool app_add_step(App *app, Step step) {
    Query query = app->settings.query;
    if (query_add_step(&query, step))
        return app_requery(app, query);
    app_say(app, "That is more than %d zooms and transforms; Esc drops the newest.", MOST_STEPS);
    return false;
}

void app_show_view(App *app, const View *view) {
    Settings settings = app->settings;
    settings.view = view;
    if (app_screen(app)->leave)
        app_screen(app)->leave(&settings);
    app_transition(app, settings);
}

void app_show_tab(App *app, size_t index) {
    Settings settings = app->settings;
    ViewTabs tabs = tabs_for(&settings, app->study);
    if (tabs.count) {
        tabs_choose(&settings, &tabs.items[index % tabs.count]);
        app_transition(app, settings);
    }
}

void app_turn_tab(App *app, bool backward) {
    ViewTabs tabs = tabs_for(&app->settings, app->study);
    app_show_tab(app, tabs_find(tabs, &app->settings) + (backward ? tabs.count - 1 : 1));
}

static void point_side(App *app, Focus side, const Label *subject) {
    Pane *pane = &app->sides[side];
    SidePane wanted = app_side_pane(app, side);
    TreeRequest request = {.shape = wanted.shape, .subject.key = subject ? subject->key : 0};
    pane_clear(pane);
    outline_set_tree(&pane->outline,
                     wanted.title ? study_tree(app->study, request) : tree_create_absent(NULL));
    pane_show(pane, app_outline_options(app, side), NULL);
}

void app_follow_cursor(App *app) {
    const Node *node = pane_node(app_main_pane(app));
    const Label *subject = node ? node->label : NULL;
    if (app_side_panes(app) && (!subject || subject != app->sides_subject)) {
        point_side(app, FOCUS_CALLERS, subject);
        point_side(app, FOCUS_CALLEES, subject);
        app->sides_subject = subject;
    }
    if (!app_side_panes(app) || !pane_node(app_focused_pane(app)))
        app->focus = FOCUS_MAIN;
}
