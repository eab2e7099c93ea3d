#include "ui/app/state.h"

static void toggle_relative(App *app) {
    if (app_summary(app)->base_runs) {
        app_say(app, "Shares are of each side's whole total; %% shows them.");
        return;
    }
    Settings settings = app->settings;
    settings.relative = !settings.relative;
    app_change(app, settings);
    app_say(app, "Percentages are of %s.",
            settings.relative ? "what is selected" : "the whole profile");
}

static void toggle_absolute(App *app) {
    Query query = app->settings.query;
    query.by_share = !query.by_share;
    if (app_summary(app)->base_runs)
        app_change_query(app, query);
    else
        app->settings.absolute = !app->settings.absolute;
}

static void toggle_titles(App *app) {
    app->hide_titles = !app->hide_titles;
}

static void toggle_full_names(App *app) {
    app->full_names = !app->full_names;
    app_say(app, app->full_names ? "Names are shown whole." : "Long names are shortened.");
}

static void repaint(App *app) {
    app->effect = EFFECT_REPAINT;
}

static void quit(App *app) {
    app->effect = EFFECT_QUIT;
}

#define FLAT IN_VIEW(VIEW_FLAT)
#define TREE IN_VIEW(VIEW_TREE)
#define LOCATIONS IN_VIEW(VIEW_LOCATIONS)
#define FLAME IN_VIEW(VIEW_FLAME)
#define BUILD IN_VIEW(VIEW_BUILD)
#define SOURCE IN_VIEW(VIEW_SOURCE)

// clang-format off
static const Action ACTIONS[] = {
    {.section = "Flame graph",
     .keys = "Up", .vi_keys = "Up k", .help = "the box above", .run = flame_up, .views = FLAME},
    {.keys = "Down", .vi_keys = "Down j", .help = "the widest box below", .run = flame_down,
     .views = FLAME},
    {.keys = "Left", .vi_keys = "Left h", .help = "the box to the left", .run = flame_left,
     .views = FLAME},
    {.keys = "Right", .vi_keys = "Right l", .help = "the box to the right", .run = flame_right,
     .views = FLAME},
    {.keys = "PgUp", .vi_keys = "PgUp Ctrl-U", .help = "a page up", .run = flame_page_up,
     .views = FLAME},
    {.keys = "PgDn Space End *", .vi_keys = "PgDn Space End * Ctrl-D", .views = FLAME,
     .help = "a page down the widest boxes", .run = flame_page_down},
    {.keys = "Home", .help = "the top", .run = flame_top, .views = FLAME},
    {.keys = "Enter", .help = "zoom in; again for the flat view", .run = flame_zoom_in,
     .views = FLAME, .hint = "zoom", .hint_views = FLAME},
    {.keys = "Backspace", .help = "the previous zoom", .run = flame_back, .views = FLAME},
    {.keys = "Esc", .help = "zoom out fully", .run = flame_widen, .views = FLAME},

    {.section = "Source",
     .keys = "Enter", .help = "go to the function that the line calls", .run = action_follow_call,
     .views = SOURCE, .hint = "callee", .hint_views = SOURCE},
    {.keys = "H", .help = "the hottest line", .run = action_hottest_line, .views = SOURCE},
    {.keys = "Tab", .help = "the next hottest line", .run = action_next_hot_line, .views = SOURCE,
     .hint = "next hot", .hint_views = SOURCE},
    {.keys = "Shift-Tab", .help = "the previous one", .run = action_previous_hot_line,
     .views = SOURCE},
    {.keys = "Esc", .help = "leave the source", .run = action_leave_source, .views = SOURCE},

    {.section = "Build",
     .keys = "]", .help = "next tab", .run = action_next_tab, .views = BUILD,
     .hint = "next tab", .hint_views = BUILD},
    {.keys = "[", .help = "previous tab", .run = action_previous_tab, .views = BUILD},
    {.keys = "Enter", .help = "show the unit alone, or open the row", .run = action_build_enter,
     .views = BUILD},

    {.section = "Move",
     .keys = "Up", .vi_keys = "Up k", .help = "previous row", .run = action_up},
    {.keys = "Down", .vi_keys = "Down j", .help = "next row", .run = action_down},
    {.keys = "PgUp", .vi_keys = "PgUp Ctrl-U", .help = "previous page", .run = action_page_up},
    {.keys = "PgDn Space", .vi_keys = "PgDn Space Ctrl-D", .help = "next page",
     .run = action_page_down},
    {.keys = "Home", .help = "first row", .run = action_first},
    {.keys = "End", .help = "last row", .run = action_last},
    {.keys = "Left", .vi_keys = "Left h", .help = "collapse, or scroll names back",
     .run = action_left},
    {.keys = "Right", .vi_keys = "Right l", .help = "expand, or scroll long names",
     .run = action_right},
    {.keys = "Enter", .help = "go to the row's function, or into the group", .run = action_enter,
     .hint = "open", .hint_views = ~(FLAME | SOURCE)},
    {.keys = "Backspace", .help = "go back", .run = action_back},
    {.keys = "Tab", .help = "next pane", .run = action_next_pane, .views = FLAT | BUILD,
     .hint = "pane", .hint_views = FLAT},
    {.keys = "Shift-Tab", .help = "previous pane", .run = action_previous_pane,
     .views = FLAT | BUILD},

    {.section = "Views",
     .keys = "1", .help = "flat profile, with callers and callees", .run = action_flat_view},
    {.keys = "2", .help = "call tree", .run = action_tree_view},
    {.keys = "3", .help = "cost by file and line", .run = action_locations_view},
    {.keys = "4", .help = "flame graph", .run = action_flame_view},
    {.keys = "5", .help = "build: units, headers, templates and phases", .run = action_build_view},
    {.keys = "I", .help = "invert the tree", .run = action_invert, .views = TREE | FLAME,
     .hint = "invert", .hint_views = TREE | FLAME},
    {.keys = "a", .help = "source, with cost for each line", .run = action_annotate,
     .needs_row = true, .views = ~SOURCE, .hint = "source", .hint_views = FLAT | LOCATIONS},
    {.keys = "v", .help = "open the source in your editor", .run = action_edit, .needs_row = true,
     .hint = "edit", .hint_views = SOURCE},

    {.section = "Trees",
     .keys = "+", .help = "expand or collapse one level", .run = action_toggle,
     .views = ~FLAME, .hint = "expand", .hint_views = TREE | LOCATIONS},
    {.keys = "e", .help = "expand everything below the row", .run = action_expand,
     .views = ~FLAME},
    {.keys = "c", .help = "collapse everything below the row", .run = action_collapse,
     .views = ~FLAME},
    {.keys = "E", .help = "expand all", .run = action_expand_all,
     .views = ~FLAME},
    {.keys = "C", .help = "collapse all", .run = action_collapse_all,
     .views = ~FLAME},
    {.keys = "*", .help = "expand the hot path", .run = action_hot_path,
     .views = ~FLAME, .hint = "hot path", .hint_views = TREE},

    {.section = "Narrow down",
     .keys = "/", .help = "filter by a pattern, as you type", .run = action_filter,
     .hint = "filter", .hint_views = EVERYWHERE},
    {.keys = "n", .help = "next match", .run = action_next_match},
    {.keys = "N", .help = "previous match", .run = action_previous_match},
    {.keys = "d", .help = "zoom into the row's module, or out", .run = action_zoom_module,
     .needs_row = true},
    {.keys = "t", .help = "zoom into the row's thread, or out", .run = action_zoom_thread,
     .needs_row = true},
    {.keys = "k", .vi_keys = "K", .help = "zoom into the kernel, or out",
     .run = action_zoom_kernel},
    {.keys = "Esc", .help = "drop the newest zoom or filter", .run = action_widen},
    {.keys = "L", .help = "leave out rows under a percentage", .run = action_percent_limit},

    {.section = "Transform the stacks",
     .keys = "f", .help = "focus: keep only what passes through the row", .run = action_focus,
     .needs_row = true, .hint = "focus", .hint_views = TREE | FLAME},
    {.keys = "x", .help = "ignore: drop what passes through the row", .run = action_ignore,
     .needs_row = true},
    {.keys = "X", .help = "hide: give the row's cost to its callers", .run = action_hide,
     .needs_row = true},
    {.keys = "r", .help = "fold direct recursion, or unfold it", .run = action_fold_recursion},
    {.keys = "S", .help = "hide system headers, or show them", .run = action_system_headers,
     .hint = "system", .hint_views = BUILD},
    {.keys = ":", .help = "focus, ignore, hide or group by a pattern", .run = action_command},
    {.keys = "u", .help = "undo", .run = action_undo},

    {.section = "Arrange",
     .keys = "g", .help = "group by file, module, class and more", .run = action_group_menu,
     .hint = "group", .hint_views = FLAT},
    {.keys = "s", .help = "sort", .run = action_sort_menu,
     .views = ~(FLAME | SOURCE), .hint = "sort", .hint_views = FLAT | LOCATIONS},
    {.keys = "M", .help = "choose the metric or event", .run = action_metric_menu},
    {.keys = "T", .help = "choose a thread", .run = action_thread_menu},
    {.keys = "%", .help = "percentages or amounts", .run = toggle_absolute},
    {.keys = "F", .help = "percentages of the selection or of the whole", .run = toggle_relative},
    {.keys = "H", .help = "show or hide column headers", .run = toggle_titles},
    {.keys = "V", .help = "full or shortened names", .run = toggle_full_names},

    {.section = "More",
     .keys = "m", .help = "menu for this row", .run = action_row_menu},
    {.keys = "o", .help = "the row's lines in the original report", .run = action_original,
     .needs_row = true},
    {.keys = "i", .help = "what the file says about itself, and notes", .run = action_info},
    {.keys = "P", .help = "print the view to a new file", .run = action_print},
    {.keys = "y", .help = "copy the view as Markdown", .run = action_copy_view},
    {.keys = "Y", .help = "copy the command that shows this view", .run = action_copy_command},
    {.keys = "Ctrl-L", .help = "repaint the screen", .run = repaint},
    {.keys = "? h F1", .vi_keys = "? F1", .help = "this help", .run = action_help,
     .hint = "help", .hint_views = EVERYWHERE},
    {.keys = "q", .help = "close what is open, else quit", .run = quit,
     .hint = "quit", .hint_views = EVERYWHERE},
};
// clang-format on

const Action *action_at(size_t index) {
    return index < COUNT_OF(ACTIONS) ? &ACTIONS[index] : NULL;
}

const char *action_keys(const Action *action, bool vi_keys) {
    return vi_keys && action->vi_keys ? action->vi_keys : action->keys;
}

bool action_applies(const Action *action, View view) {
    return !action->views || (action->views & IN_VIEW(view));
}

static bool has_key(const Action *action, bool vi_keys, int key) {
    for (Text names = text_of(action_keys(action, vi_keys)); names.length;)
        if (key_named(text_take_word(&names)) == key)
            return true;
    return false;
}

static const Action *action_for(int key, View view, bool vi_keys) {
    for (const Action *action = ACTIONS; action < ACTIONS + COUNT_OF(ACTIONS); action++)
        if (has_key(action, vi_keys, key) && action_applies(action, view))
            return action;
    return NULL;
}

bool action_is_overridden(const Action *action, View view) {
    Text keys = text_of(action->keys);
    return action_for(key_named(text_take_word(&keys)), view, false) != action;
}

void actions_dispatch(App *app, int key) {
    const Action *action = action_for(key, app->settings.view, app->options.vi_keys);
    if (action)
        action->run(app);
}
