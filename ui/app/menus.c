/* Actions that offer a choice. */
#include "ui/app/actions.h"

#include "ui/content/describe.h"
#include "ui/text/shorten.h"

enum { TITLE_WIDTH = 48 };

static void run_action(App *app, const OverlayItem *item) {
    ((const Action *)item->subject)->run(app);
}

static bool can_work(App *app, const Action *action, const Label *label) {
    const Profile *profile = app_summary(app)->profile;
    bool is_recording = app_summary(app)->build == BUILD_PROCESSES;
    if (action->run == action_original || action->run == action_copy_process)
        return is_recording || (action->run == action_original && profile->excerpts.count);
    if (action->run == action_annotate || action->run == action_edit)
        return label->file || label->group != GROUP_FUNCTION || app_summary(app)->can_locate ||
               (action->run == action_annotate && app_summary(app)->has_addresses);
    if (action->run == action_zoom_module)
        return label->module || label->group != GROUP_FUNCTION;
    return action->needs_row;
}

void action_row_menu(App *app) {
    const Label *label = app_label(app);
    if (!label)
        return;
    Buffer title = {0};
    shorten_name(text_of(label->name), TITLE_WIDTH, "..", &title);
    overlay_open(&app->overlay, buffer_string(&title), true);
    buffer_free(&title);
    ARRAY_EACH (binding, app->bindings) {
        const Action *action = binding->action;
        if (can_work(app, action, label))
            overlay_add(&app->overlay,
                        (OverlayItem){.term = action_keys(action, app->options.vi_keys),
                                      .text = action->help,
                                      .choose = run_action,
                                      .subject = action});
    }
}

void action_sort_by(App *app, SortKey key) {
    Settings settings = app->settings;
    bool again = tree_sort_key(app_main_pane(app)->outline.tree, settings.order) == key;
    settings.order = (Order){key, again && !settings.order.reversed};
    app_transition(app, settings);
}

static void choose_sort(App *app, const OverlayItem *item) {
    action_sort_by(app, (SortKey)item->number);
}

void action_sort_menu(App *app) {
    const Tree *tree = app_main_pane(app)->outline.tree;
    Notation notation = notation_for(&app->settings, app_summary(app));
    overlay_open(&app->overlay, "Sort by (again reverses)", true);
    for (SortKey key = SORT_SELF; key <= SORT_NAME; key++) {
        char letter[] = {(char)(key == SORT_START  ? 'b'
                                : key == SORT_BACK ? 'e'
                                                   : sort_key_name(key)[0]),
                         '\0'};
        if (tree_sort_key(tree, (Order){key, false}) == key)
            overlay_add(
                &app->overlay,
                (OverlayItem){.term = letter,
                              .text = key <= SORT_TOTAL ? notation_word(&notation, key)
                                                        : sort_key_name(key),
                              .choose = choose_sort,
                              .number = key,
                              .is_current = tree_sort_key(tree, app->settings.order) == key});
    }
    if (!app->overlay.items.count)
        overlay_close(&app->overlay);
}

static bool regroup(App *app, Query query) {
    if (!app_screen(app)->stays_when_regrouped)
        app_show_view(app, app->settings.views->home);
    return app_requery(app, query);
}

bool app_group_by(App *app, const char *pattern) {
    Query query = app->settings.query;
    query_group_by(&query, app_keep(app, text_of(pattern)));
    return regroup(app, query);
}

static void choose_group(App *app, const OverlayItem *item) {
    static const PromptKind CAPTURE = {
        "Group by: ", "a pattern with a (capture), such as ^(\\w+?)_", NULL, app_group_by, NULL};
    Query query = app->settings.query;
    query.group = (Group)item->number;
    if (query.group == GROUP_CAPTURE)
        prompt_open(&app->prompt, &CAPTURE, query.capture);
    else
        regroup(app, query);
}

static bool has_groups(const Summary *summary, Group group) {
    if (group == GROUP_PROCESS || group == GROUP_TASK)
        return group == GROUP_PROCESS ? summary->has_processes : summary->has_tasks;
    if (group == GROUP_PROGRAM)
        return summary->has_processes;
    const Profile *profile = summary->profile;
    if (group == GROUP_INCLUDE)
        return profile->includes.includes.count > 0;
    if (group == GROUP_INSTANCE)
        return profile_has_flag(profile, FUNCTION_TEMPLATE);
    if (summary->build == BUILD_PROCESSES && group >= GROUP_HEADER && group <= GROUP_OPTIMISED)
        return profile_find_metric(profile, text_of(METRIC_COMPILE)) != NO_ID;
    if (group == GROUP_PASS)
        return summary->build == BUILD_TRACE;
    return !group_is_for_builds(group) || summary->build;
}

void action_group_menu(App *app) {
    static const struct {
        const char *key, *text;
    } CHOICES[GROUP_COUNT] = {
        [GROUP_FUNCTION] = {"g", "function"},
        [GROUP_LINE] = {"l", "line"},
        [GROUP_FILE] = {"f", "file"},
        [GROUP_DIR] = {"d", "directory"},
        [GROUP_MODULE] = {"m", "module"},
        [GROUP_CLASS] = {"c", "class or namespace"},
        [GROUP_TEMPLATE] = {"e", "template"},
        [GROUP_PROCESS] = {"P", "process"},
        [GROUP_TASK] = {"T", "task: each thread by itself"},
        [GROUP_THREAD] = {"t", "thread"},
        [GROUP_PROGRAM] = {"x", "program"},
        [GROUP_UNIT] = {"u", "translation unit"},
        [GROUP_TARGET] = {"a", "target"},
        [GROUP_SOURCE_DIR] = {"s", "source directory"},
        [GROUP_HEADER] = {"h", "header"},
        [GROUP_INCLUDE] = {"i", "#include line"},
        [GROUP_INSTANCE] = {"n", "instance of a template"},
        [GROUP_PASS] = {"w", "phase or pass of the compiler"},
        [GROUP_PHASE] = {"p", "phase"},
        [GROUP_OPTIMISED] = {"o", "optimised function"},
        [GROUP_CAPTURE] = {"r", "regex capture"},
    };
    overlay_open(&app->overlay, "Group by", true);
    for (Group group = 0; group < GROUP_COUNT; group++)
        if (has_groups(app_summary(app), group))
            overlay_add(&app->overlay,
                        (OverlayItem){.term = CHOICES[group].key,
                                      .text = CHOICES[group].text,
                                      .choose = choose_group,
                                      .number = group,
                                      .is_current = group == app->settings.query.group});
}

/* The first nine items get a digit. */
static void add_numbered(Overlay *overlay, OverlayItem item, Buffer *text) {
    char digit[] = {(char)(overlay->items.count < 9 ? '1' + overlay->items.count : '\0'), '\0'};
    item.term = digit;
    item.text = buffer_string(text);
    overlay_add(overlay, item);
    buffer_free(text);
}

static void choose_metric(App *app, const OverlayItem *item) {
    Query query = app->settings.query;
    query.metric = item->subject;
    app_requery(app, query);
}

void action_metric_menu(App *app) {
    const Summary *summary = app_summary(app);
    const Profile *profile = summary->profile;
    overlay_open(&app->overlay, "Metric", true);
    ARRAY_EACH (metric, profile->metrics) {
        const char *name = profile_string(profile, metric->name);
        Buffer text = {0};
        describe_metric(profile, metric, &text);
        add_numbered(&app->overlay,
                     (OverlayItem){.choose = choose_metric,
                                   .subject = name,
                                   .is_current = strcmp(name, summary->metric) == 0},
                     &text);
    }
}

static void choose_thread(App *app, const OverlayItem *item) {
    const Label *thread = item->subject;
    Query query = app->settings.query;
    for (size_t i = query.step_count; i-- > 0;)
        if (group_is_by_task(query.steps[i].group))
            query_remove_step(&query, i);
    if (thread)
        query_add_step(&query,
                       (Step){STEP_ONLY, thread->group, PICK_ROW, thread->name, thread->key});
    app_requery(app, query);
}

static bool is_chosen(const Query *query, const Label *thread) {
    for (size_t i = 0; i < query->step_count; i++)
        if (query->steps[i].kind == STEP_ONLY && query->steps[i].group == thread->group &&
            query->steps[i].key == thread->key)
            return true;
    return false;
}

static void add_tasks(App *app, const TaskList *tasks) {
    ARRAY_EACH (task, *tasks) {
        const Label *label = task->label;
        Buffer text = {0};
        buffer_printf(&text, "%7s  ", number_percent(task->cost).text);
        if (label->group != GROUP_THREAD)
            buffer_printf(&text, "%s ", group_name(label->group));
        buffer_add_string(&text, label->name);
        add_numbered(&app->overlay,
                     (OverlayItem){.choose = choose_thread,
                                   .subject = label,
                                   .is_current = is_chosen(&app->settings.query, label)},
                     &text);
    }
}

static Figure cost_of_all(const TaskList *tasks) {
    Figure sum = exactly(0);
    ARRAY_EACH (task, *tasks)
        figure_add(&sum, task->cost);
    return sum;
}

/* Threads by name, and then processes and single threads where those divide the cost otherwise. */
void action_thread_menu(App *app) {
    TaskList names = study_tasks(app->study, GROUP_THREAD);
    TaskList processes = study_tasks(app->study, GROUP_PROCESS);
    TaskList tasks = study_tasks(app->study, GROUP_TASK);
    const Summary *summary = app_summary(app);
    bool offers_processes = processes.count > 1 && !summary->build &&
                            !profile_has_task_flag(summary->profile, TASK_PID_IS_TID);
    Buffer text = {0};
    overlay_open(&app->overlay, offers_processes ? "Thread or process" : "Thread", true);
    Figure all = query_time(&app->settings.query) ? cost_of_all(&names) : (Figure){0, 100, EXACT};
    buffer_printf(&text, "%7s  all threads", number_percent(all).text);
    add_numbered(&app->overlay, (OverlayItem){.choose = choose_thread}, &text);
    add_tasks(app, &names);
    if (offers_processes)
        add_tasks(app, &processes);
    if (summary->build != BUILD_PROCESSES &&
        tasks.count > MAX(names.count, offers_processes ? processes.count : 0))
        add_tasks(app, &tasks);
    ARRAY_FREE(names);
    ARRAY_FREE(processes);
    ARRAY_FREE(tasks);
}
