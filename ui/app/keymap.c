#include "ui/app/keymap.h"

#include "ui/app/actions.h"

static void repaint(App *app) {
    app->effect = EFFECT_REPAINT;
}

static void quit(App *app) {
    app->effect = EFFECT_QUIT;
}

static bool has_panes_or_tabs(const View *view) {
    return view->screen->side_panes || view_has_tabs(view);
}

static bool can_invert(const View *view) {
    return view->inverted_name != NULL;
}

static bool is_no_listing(const View *view) {
    return !view->is_listing;
}

static bool lists_rows(const View *view) {
    return !view->screen->picture;
}

static bool can_sort(const View *view) {
    return lists_rows(view) && !view->is_listing;
}

static bool shows_side_panes(const App *app) {
    return app_side_panes(app) && !app->sides[FOCUS_CALLERS].outline.tree->absence;
}

static bool has_source(const App *app) {
    const Summary *summary = app_summary(app);
    return summary->build ? app->settings.query.group == GROUP_INCLUDE
                          : summary->has_locations || summary->has_addresses;
}

static bool has_inlined_code(const App *app) {
    return app_summary(app)->can_inline && !app->settings.view->is_listing;
}

static bool lists_headers(const App *app) {
    return app->settings.query.group == GROUP_HEADER && app_summary(app)->build != BUILD_STEPS;
}

static bool is_recording(const App *app) {
    return app_summary(app)->build == BUILD_PROCESSES && !app->settings.view->is_prose;
}

// clang-format off
static const Action MOVING[] = {
    {.keys = "Up", .vi_keys = "Up k", .help = "previous row", .run = action_up},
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
     .hint = "open"},
    {.keys = "Backspace", .help = "go back", .run = app_go_back},
    {.keys = "Tab", .help = "next pane", .run = action_next_pane, .suits = has_panes_or_tabs,
     .hint = "pane", .hint_helps = shows_side_panes},
    {.keys = "Shift-Tab", .help = "previous pane", .run = action_previous_pane,
     .suits = has_panes_or_tabs},
};

static const Action VIEWING[] = {
    {.keys = "I", .help = "invert the tree", .run = action_invert, .suits = can_invert,
     .hint = "invert"},
    {.keys = "a", .help = "source, with cost for each line", .run = action_annotate,
     .needs_row = true, .suits = is_no_listing,
     .hint = "source", .hint_scope = HINT_ON_REQUEST, .hint_helps = has_source},
    {.keys = "U", .help = "unfold inlined functions, or fold them", .run = action_inline,
     .hint = "inlined", .hint_helps = has_inlined_code},
    {.keys = "v", .help = "open the source in your editor", .run = action_edit, .needs_row = true,
     .hint = "edit", .hint_scope = HINT_ON_REQUEST},
};

static const Action BRANCHING[] = {
    {.keys = "+", .help = "expand or collapse one level", .run = action_toggle,
     .suits = lists_rows, .hint = "expand", .hint_scope = HINT_ON_REQUEST},
    {.keys = "e", .help = "expand everything below the row", .run = action_expand,
     .suits = lists_rows},
    {.keys = "c", .help = "collapse everything below the row", .run = action_collapse,
     .suits = lists_rows},
    {.keys = "E", .help = "expand all", .run = action_expand_all, .suits = lists_rows},
    {.keys = "C", .help = "collapse all", .run = action_collapse_all, .suits = lists_rows},
    {.keys = "*", .help = "expand the hot path", .run = action_hot_path,
     .suits = lists_rows, .hint = "hot path", .hint_scope = HINT_ON_REQUEST},
};

static const Action NARROWING[] = {
    {.keys = "/", .help = "filter by a pattern, as you type", .run = action_filter,
     .hint = "filter"},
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
};

static const Action TRANSFORMING[] = {
    {.keys = "f", .help = "focus: keep only what passes through the row", .run = action_focus,
     .needs_row = true, .hint = "focus", .hint_scope = HINT_ON_REQUEST},
    {.keys = "x", .help = "ignore: drop what passes through the row", .run = action_ignore,
     .needs_row = true},
    {.keys = "X", .help = "hide: give the row's cost to its callers", .run = action_hide,
     .needs_row = true},
    {.keys = "r", .help = "fold direct recursion, or unfold it", .run = action_fold_recursion},
    {.keys = "S", .help = "hide system headers, or show them", .run = action_system_headers,
     .hint = "system", .hint_helps = lists_headers},
    {.keys = "D", .help = "list only the headers that your code includes", .run = action_direct_headers,
     .hint = "direct", .hint_helps = lists_headers},
    {.keys = "W", .help = "show a recording's wrappers, or fold them", .run = action_wrappers},
    {.keys = ":", .help = "transform by a pattern, or keep a time range", .run = action_command},
    {.keys = "u", .help = "undo", .run = action_undo},
};

static const Action ARRANGING[] = {
    {.keys = "g", .help = "group by file, module, class and more", .run = action_group_menu,
     .hint = "group", .hint_scope = HINT_ON_REQUEST},
    {.keys = "s", .help = "sort", .run = action_sort_menu,
     .suits = can_sort, .hint = "sort", .hint_scope = HINT_ON_REQUEST},
    {.keys = "M", .help = "choose the metric or event", .run = action_metric_menu},
    {.keys = "T", .help = "choose a thread or a process", .run = action_thread_menu},
    {.keys = "%", .help = "percentages or amounts", .run = action_toggle_absolute},
    {.keys = "F", .help = "percentages of the selection or of the whole",
     .run = action_toggle_relative},
    {.keys = "H", .help = "show or hide column headers", .run = action_toggle_titles},
    {.keys = "V", .help = "full or shortened names", .run = action_toggle_full_names},
};

static const Action MORE[] = {
    {.keys = "m", .help = "menu for this row", .run = action_row_menu},
    {.keys = "o", .help = "the row's lines in the report, or its command", .run = action_original,
     .needs_row = true, .hint = "command", .hint_helps = is_recording},
    {.keys = "O", .help = "copy the command of a recorded step", .run = action_copy_process,
     .needs_row = true},
    {.keys = "i", .help = "what the file says about itself, and notes", .run = action_info},
    {.keys = "w", .help = "dismiss the warnings, or show them", .run = action_toggle_warnings},
    {.keys = "P", .help = "print the view to a new file", .run = action_print},
    {.keys = "y", .help = "copy the view as Markdown", .run = action_copy_view},
    {.keys = "Y", .help = "copy the command that shows this view", .run = action_copy_command},
    {.keys = "Ctrl-L", .help = "repaint the screen", .run = repaint},
    {.keys = "? h F1", .vi_keys = "? F1", .help = "this help", .run = action_help,
     .hint = "help", .hint_scope = HINT_ALWAYS},
    {.keys = "q", .help = "close what is open, else quit", .run = quit,
     .hint = "quit", .hint_scope = HINT_LAST},
};
// clang-format on

static const ActionSection SHARED[] = {
    {"Move", MOVING, COUNT_OF(MOVING)},
    {"Views", VIEWING, COUNT_OF(VIEWING)},
    {"Trees", BRANCHING, COUNT_OF(BRANCHING)},
    {"Narrow down", NARROWING, COUNT_OF(NARROWING)},
    {"Transform the stacks", TRANSFORMING, COUNT_OF(TRANSFORMING)},
    {"Arrange", ARRANGING, COUNT_OF(ARRANGING)},
    {"More", MORE, COUNT_OF(MORE)},
};

static void add_section(Bindings *bindings, ActionSection section) {
    for (size_t i = 0; i < section.count; i++)
        ARRAY_PUSH(*bindings, (Binding){section.title, &section.items[i], false});
}

static void add_openers(Bindings *bindings, const char *section, const Views *views) {
    for (size_t i = 0; i < views->count; i++)
        if (views->items[i]->screen->opener.keys)
            ARRAY_PUSH(*bindings, (Binding){section, &views->items[i]->screen->opener, false});
}

static void add_shared(Bindings *bindings, const Views *views) {
    for (size_t i = 0; i < COUNT_OF(SHARED); i++) {
        if (SHARED[i].items == VIEWING)
            add_openers(bindings, SHARED[i].title, views);
        add_section(bindings, SHARED[i]);
    }
}

static bool is_taken(const Action *action, const Binding *earlier, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (action_is_among(action, earlier[i].action->keys))
            return true;
    return false;
}

void keymap_of_view(const Views *views, const View *view, Bindings *bindings) {
    bindings->count = 0;
    add_section(bindings, view->screen->keys);
    if (view->screen->more_keys)
        add_section(bindings, *view->screen->more_keys);
    if (view->tab_of)
        add_section(bindings, view->tab_of->screen->keys);
    ARRAY_EACH (binding, *bindings)
        binding->is_views_own = true;
    add_shared(bindings, views);
    size_t kept = 0;
    ARRAY_EACH (binding, *bindings) {
        const Action *action = binding->action;
        if ((!action->suits || action->suits(view)) && !is_taken(action, bindings->items, kept))
            bindings->items[kept++] = *binding;
    }
    bindings->count = kept;
}

void keymap_of_all(const Views *views, Bindings *bindings) {
    bindings->count = 0;
    for (size_t i = 0; i < views->count; i++) {
        const View *view = views->items[i];
        add_section(bindings, view->screen->keys);
        if (view->screen->more_keys && !view->stands_for)
            add_section(bindings, *view->screen->more_keys);
    }
    add_shared(bindings, views);
}
