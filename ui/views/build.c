/* Where a build's time went, with a tab for each way to divide it. */
#include "ui/views/build.h"

#include "ui/content/tabs.h"
#include "ui/views/views.h"

enum { MOST_PRINTED_BRANCHES = 5000 };

static bool is_build(const Summary *summary) {
    return summary->build != BUILD_NONE;
}

static ViewTabs tabs_of_metric(const Study *study, const Query *query) {
    static const ViewTab TRACE[] = {{"Units", GROUP_UNIT, NULL},
                                    {"Headers", GROUP_HEADER, NULL},
                                    {"Templates", GROUP_TEMPLATE, NULL},
                                    {"Functions", GROUP_OPTIMISED, NULL},
                                    {"Phases", GROUP_PHASE, NULL}};
    static const ViewTab PASSES[] = {{"Units", GROUP_UNIT, NULL}, {"Phases", GROUP_PHASE, NULL}};
    static const ViewTab STEPS[] = {{"Steps", GROUP_FUNCTION, NULL},
                                    {"Directories", GROUP_DIR, NULL},
                                    {"Kinds", GROUP_PHASE, NULL},
                                    {"Timeline", GROUP_FUNCTION, &TIMELINE_VIEW}};
    static const ViewTab PROCESSES[] = {{"Timeline", GROUP_FUNCTION, &TIMELINE_VIEW},
                                        {"Units", GROUP_UNIT, NULL},
                                        {"Steps", GROUP_FUNCTION, NULL},
                                        {"Programs", GROUP_PROGRAM, NULL},
                                        {"Kinds", GROUP_PHASE, NULL}};
    static const ViewTabs TABS[] = {[BUILD_TRACE] = {TRACE, COUNT_OF(TRACE)},
                                    [BUILD_PASSES] = {PASSES, COUNT_OF(PASSES)},
                                    [BUILD_STEPS] = {STEPS, COUNT_OF(STEPS)},
                                    [BUILD_PROCESSES] = {PROCESSES, COUNT_OF(PROCESSES)}};
    return TABS[study_build_kind(study, query->metric)];
}

/* Unless the options ask for rows that no tab has. */
static bool opens_first(const Settings *settings, const Study *study) {
    ViewTabs tabs = tabs_of_metric(study, &settings->query);
    bool fits = tabs_find(tabs, settings) < tabs.count || settings->query.group == GROUP_FUNCTION;
    return tabs.count && fits && settings->list == LIST_ROWS &&
           !TIMELINE_VIEW.opens_first(settings, study);
}

/* A build's trees are large, and their first level is the answer, so people get no more. */
static size_t printed_branches(const Settings *settings, const Summary *summary, bool for_people) {
    (void)summary;
    return for_people || settings->top ? 0 : MOST_PRINTED_BRANCHES;
}

static const SidePanes *side_panes(const Settings *settings) {
    static const SidePanes INCLUDES = {
        {.title = "Included by", .shape = TREE_CALLERS},
        {.title = "Include chains", .shape = TREE_CHAINS, .opens_hot_path = true},
    };
    return settings->query.group == GROUP_HEADER ? &INCLUDES : NULL;
}

/* Units and programs make a poor tree, so leaving their tabs goes back to events. */
static void leave(Settings *next) {
    if (next->query.group == GROUP_UNIT || next->query.group == GROUP_PROGRAM)
        next->query.group = GROUP_FUNCTION;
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

static void enter(App *app) {
    const Label *label = app_label(app);
    if (!label || (label->group != GROUP_UNIT && label->group != GROUP_PROGRAM)) {
        (app->focus == FOCUS_MAIN && !app_side_panes(app) ? action_toggle : action_enter)(app);
        return;
    }
    Settings settings = app->settings;
    if (settings.query.group == label->group) {
        /* A recording's timeline has the unit's processes, and elsewhere its headers come next. */
        size_t next = app_summary(app)->build == BUILD_PROCESSES ? 0 : 1;
        tabs_choose(&settings, &tabs_for(&settings, app->study).items[next]);
        settings.filter = NULL;
    }
    query_add_step(&settings.query,
                   (Step){STEP_ONLY, label->group, PICK_ROW, label->name, label->key});
    app_visit(app, settings);
}

/* A recording's steps have shorter names than a compiler's events, and more figures. */
static int room_for_names(const Summary *summary, int width) {
    return summary->build == BUILD_PROCESSES && !summary->base_runs ? width * 9 / 20 : 0;
}

static const Action KEYS[] = {
    {.keys = "]", .help = "next tab", .run = next_tab, .hint = "next tab"},
    {.keys = "[", .help = "previous tab", .run = previous_tab},
    {.keys = "Enter", .help = "show the unit alone, or open the row", .run = enter, .hint = "open"},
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
    .draw = draw_main_table,
    .side_panes = side_panes,
    .draw_cell = build_draw_ends,
    .draw_cell_title = build_draw_ends_legend,
    .room_for_names = room_for_names,
    .leave = leave,
    .top_row_is_no_choice = true,
};

const View BUILD_VIEW = {
    .name = "build",
    .tree = {.shape = TREE_BUILD},
    .rows = &ROWS,
    .screen = &SCREEN,
    .applies = is_build,
    .opens_first = opens_first,
    .reword = build_reword,
    .tabs = tabs_of_metric,
    .leads_with_amounts = true,
};
