/* A table of rows, with the callers and callees of the cursor's row below it. */
#include "ui/views/views.h"

static void show(App *app) {
    app_show_view(app, &FLAT_VIEW);
}

static const SidePanes *side_panes(const Settings *settings) {
    static const SidePanes CALLS = {{.title = "Callers", .shape = TREE_CALLERS},
                                    {.title = "Callees", .shape = TREE_CALLEES}};
    static const SidePanes INCLUDES = {{.title = "Included by", .shape = TREE_CALLERS},
                                       {.title = "Includes", .shape = TREE_CALLEES}};
    if (settings->query.group == GROUP_INCLUDE)
        return &INCLUDE_PANES;
    return settings->query.group == GROUP_HEADER ? &INCLUDES : &CALLS;
}

static void go_into_group(App *app, const Label *label) {
    Settings settings = app->settings;
    settings.filter = NULL;
    settings.query.group = GROUP_FUNCTION;
    /* In a recording, the group may have chosen the metric that has these rows. */
    if (app_summary(app)->build == BUILD_TRACE && app_summary(app)->profile->processes.count)
        settings.query.metric = METRIC_COMPILE;
    query_add_step(&settings.query,
                   (Step){STEP_ONLY, label->group, PICK_ROW, label->name, label->key});
    if (app_visit(app, settings))
        pane_show(app_main_pane(app), app_outline_options(app, FOCUS_MAIN), NULL);
}

static bool enter(App *app, Node *node) {
    bool is_group = node->label->group != GROUP_FUNCTION && !node->label->include;
    if (is_group)
        go_into_group(app, node->label);
    return is_group;
}

static const ViewScreen SCREEN = {
    .about = "Every function by its own cost. Where the profile has calls, the panes show the "
             "callers and callees of the cursor's row.",
    .title = "Flat",
    .opener = {.keys = "1", .help = "flat profile, with callers and callees", .run = show},
    .hints = "a g s",
    .draw = draw_main_table,
    .side_panes = side_panes,
    .enter = enter,
};

const View FLAT_VIEW = {
    .name = "flat",
    .tree = {.shape = TREE_FLAT},
    .screen = &SCREEN,
};
