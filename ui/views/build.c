/* Where a build's time went, with a tab for each way to divide it. */
#include "ui/views/build.h"

#include "ui/content/tabs.h"
#include "ui/views/views.h"

enum { MOST_PRINTED_BRANCHES = 5000 };

static bool is_build(const Summary *summary) {
    return summary->build != BUILD_NONE;
}

/* Unless the options ask for rows that no tab has. */
static bool opens_first(const Settings *settings, const Study *study) {
    ViewTabs tabs = build_tabs(study, settings);
    bool fits = tabs_find(tabs, settings) < tabs.count || settings->query.group == GROUP_FUNCTION;
    return tabs.count && fits && settings->list == LIST_ROWS &&
           !TIMELINE_VIEW.opens_first(settings, study);
}

/* A build's trees are large, and the top level matters most, so text reports print only that. */
static size_t printed_branches(const Settings *settings, const Summary *summary, bool for_people) {
    (void)summary;
    return for_people || settings->top ? 0 : MOST_PRINTED_BRANCHES;
}

const SidePanes INCLUDE_PANES = {{.title = "Other routes", .shape = TREE_CALLERS},
                                 {.title = "Headers that go", .shape = TREE_CALLEES}};

static const SidePanes *side_panes(const Settings *settings) {
    static const SidePanes HEADERS = {{.title = "Include chains", .shape = TREE_CHAINS},
                                      {.title = "Included by", .shape = TREE_CALLERS}};
    static const SidePanes TEMPLATES = {
        .callers = {.title = "Instantiated for", .shape = TREE_CHAINS}};
    Group group = settings->query.group;
    if (group == GROUP_TEMPLATE || group == GROUP_INSTANCE)
        return &TEMPLATES;
    if (group == GROUP_INCLUDE)
        return &INCLUDE_PANES;
    return group == GROUP_HEADER ? &HEADERS : NULL;
}

/* Units, programs and #include lines do not call each other, so the other views go back to grouping
 * by event. */
static void leave(Settings *next) {
    Group group = next->query.group;
    if (group_is_of_units(group) || group == GROUP_PROGRAM || group == GROUP_INCLUDE)
        next->query.group = GROUP_FUNCTION;
}

bool lists_includes(const App *app) {
    return app->settings.query.group == GROUP_INCLUDE;
}

void try_or_zoom(App *app) {
    (lists_includes(app) ? action_try : action_zoom_thread)(app);
}

static void next_tab(App *app) {
    app_turn_tab(app, false);
}

static void previous_tab(App *app) {
    app_turn_tab(app, true);
}

static void show(App *app) {
    if (!is_build(app_summary(app)))
        app_say(app,
                "The Build view needs a recording, -ftime-trace, -ftime-report or a .ninja_log.");
    else if (view_owner(app->settings.view) == &BUILD_VIEW)
        next_tab(app);
    else
        app_show_view(app, &BUILD_VIEW);
}

/* The tab that Enter opens: Units for a target or a directory. For one unit, it is the Timeline in
 * a recording, and otherwise the second tab. */
static ViewTab tab_within(const App *app, Group group) {
    ViewTabs tabs = tabs_for(&app->settings, app->study);
    bool is_of_several = group == GROUP_TARGET || group == GROUP_SOURCE_DIR;
    bool is_recording = app_summary(app)->profile->processes.count;
    for (const ViewTab *tab = tabs.items; tab < tabs.items + tabs.count; tab++)
        if (is_of_several ? tab->group == GROUP_UNIT : is_recording && tab->view == &TIMELINE_VIEW)
            return *tab;
    return tabs.items[!is_of_several];
}

static void keep_alone(App *app, const Label *label) {
    Settings settings = app->settings;
    if (settings.query.group == label->group) {
        ViewTab within = tab_within(app, label->group);
        tabs_choose(&settings, &within);
        settings.filter = NULL;
    }
    query_add_step(&settings.query,
                   (Step){STEP_ONLY, label->group, PICK_ROW, label->name, label->key});
    app_visit(app, settings);
}

static void enter(App *app) {
    const Label *label = app_label(app);
    Group group = label ? label->group : GROUP_FUNCTION;
    bool has_tab = group == GROUP_HEADER || group == GROUP_INCLUDE || group == GROUP_INSTANCE;
    if (label && (group_is_of_units(group) || group == GROUP_PROGRAM))
        keep_alone(app, label);
    else if (label && has_tab && app_side_panes(app))
        action_enter(app);
    else
        action_toggle(app);
}

/* A recording's steps have shorter names than a compiler's events, and more figures. */
static int room_for_names(const Summary *summary, int width) {
    return summary->build == BUILD_PROCESSES && !summary->base_runs ? width * 9 / 20 : 0;
}

static const Action KEYS[] = {
    {.keys = "]", .help = "next tab", .run = next_tab, .hint = "next tab"},
    {.keys = "[", .help = "previous tab", .run = previous_tab},
    {.keys = "Enter", .help = "show the unit alone, or open the row", .run = enter, .hint = "open"},
    {.keys = "t",
     .help = TRY_OR_ZOOM_HELP,
     .run = try_or_zoom,
     .needs_row = true,
     .hint = "try it",
     .hint_helps = lists_includes},
};

static const ViewRows ROWS = {
    .offer_columns = build_offer_columns,
    /* GCC's passes have self cost only, and stand among phases that have totals only. */
    .judged_by_total = true,
    .printed_branches = printed_branches,
};

static const ViewScreen SCREEN = {
    .title = "Build",
    .opener = {.keys = "5", .help = "build: units, headers, templates and phases", .run = show},
    .keys = {"Build", KEYS, COUNT_OF(KEYS)},
    .hints = "a",
    .draw = draw_main_table,
    .side_panes = side_panes,
    .draw_cell = build_draw_ends,
    .draw_cell_title = build_draw_ends_legend,
    .room_for_names = room_for_names,
    .leave = leave,
};

const View BUILD_VIEW = {
    .name = "build",
    .tree = {.shape = TREE_BUILD},
    .rows = &ROWS,
    .screen = &SCREEN,
    .applies = is_build,
    .opens_first = opens_first,
    .reword = build_reword,
    .tabs = build_tabs,
    .leads_with_amounts = true,
};
