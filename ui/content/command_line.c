#include "ui/content/command_line.h"

#include "ui/content/view.h"
#include "ui/text/display.h"

#include <inttypes.h>

static const char *const SUBJECT_ACTIONS[] = {[LIST_ROWS] = "annotate",
                                              [LIST_CALLERS] = "callers",
                                              [LIST_CALLEES] = "callees",
                                              [LIST_CHAINS] = "chains"};

static bool needs_quotes(const char *word) {
    for (const char *at = word; *at; at++)
        if (!is_letter(*at) && !is_digit(*at) && !strchr("-_./:,=+@", *at))
            return true;
    return !*word || *word == '=';
}

void command_add_word(Buffer *command, const char *word) {
    bool quoted = needs_quotes(word);
    buffer_add_string(command, quoted ? " '" : " ");
    for (Text rest = text_of(word); rest.length;) {
        const char *start = rest.start;
        Text shown = display_take(&rest).bytes;
        /* Pasted as it is, a control character would act on the terminal. */
        for (const char *at = start; shown.start != start && at < rest.start; at++)
            buffer_printf(command, "'$'\\%03o''", (unsigned char)*at);
        if (shown.start == start)
            buffer_add(command, *start == '\'' ? text_of("'\\''") : shown);
    }
    buffer_add_string(command, quoted ? "'" : "");
}

PRINTF_LIKE(2) static void add_formatted(Buffer *command, const char *format, ...) {
    Buffer word = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&word, format, arguments);
    va_end(arguments);
    command_add_word(command, buffer_string(&word));
    buffer_free(&word);
}

void command_add_option(Buffer *command, const char *name, const char *value) {
    add_formatted(command, "--%s=%s", name, value);
}

void command_add_input(Buffer *command, const char *path) {
    if (*path == '-')
        command_add_option(command, "input", path);
    else
        command_add_word(command, path);
}

static void add_row(Buffer *command, const char *action, Group group, Subject row) {
    add_formatted(command, "--row=%s:%s:%" PRIx64 ":%s", action, group_name(group), row.key,
                  row.name);
}

static void add_step(Buffer *command, const Step *step) {
    static const char *const LISTS[GROUP_COUNT] = {[GROUP_PROCESS] = "pid",
                                                   [GROUP_TASK] = "tid",
                                                   [GROUP_THREAD] = "comms",
                                                   [GROUP_MODULE] = "dsos",
                                                   [GROUP_FUNCTION] = "symbols"};
    if (step->pick == PICK_ROW)
        add_row(command, step_kind_name(step->kind), step->group, (Subject){step->text, step->key});
    else if (step->pick == PICK_FLAG && step->key == FUNCTION_INDIRECT)
        command_add_word(command, "--direct-headers");
    else if (step->pick == PICK_FLAG)
        command_add_word(command,
                         step->key == FUNCTION_KERNEL ? "--kernel" : "--hide-system-headers");
    else if (step->pick == PICK_TIME)
        command_add_option(command, "time", step->text);
    else if (step->pick == PICK_NAMES || step->pick == PICK_IDS)
        command_add_option(command, LISTS[step->group], step->text);
    else
        command_add_option(command, step->kind == STEP_ONLY ? "thread" : step_kind_name(step->kind),
                           step->text);
}

static void add_view(Buffer *command, const Settings *settings, Study *study) {
    const View *view = settings->view;
    /* Only a build opens in another view than the home one. */
    if (settings_view_name(settings) &&
        (view != settings->views->home || study_summary(study)->build))
        command_add_option(command, "view", settings_view_name(settings));
    if (!view->is_listing && settings->list == LIST_ROWS)
        return;
    Group group = settings_subject_group(settings);
    const Label *named = study_find_row(study, group, (Subject){settings->subject.name, 0});
    if (!settings->subject.key || (named && named->key == settings->subject.key))
        command_add_option(command, SUBJECT_ACTIONS[settings->list], settings->subject.name);
    else
        add_row(command, SUBJECT_ACTIONS[settings->list], group, settings->subject);
}

static void add_query(Buffer *command, const Query *query) {
    if (query->metric)
        command_add_option(command, "metric", query->metric);
    if (query->capture)
        command_add_option(command, "group-by", query->capture);
    if (query->group != (query->capture ? GROUP_CAPTURE : GROUP_FUNCTION))
        command_add_option(command, "group", group_name(query->group));
    for (size_t i = 0; i < query->step_count; i++)
        add_step(command, &query->steps[i]);
}

void command_add_settings(Buffer *command, const Settings *settings, Study *study) {
    add_view(command, settings, study);
    add_query(command, &settings->query);
    if (settings->filter)
        command_add_option(command, "filter", settings->filter);
    if (settings->order.key != SORT_NATURAL)
        command_add_option(command, "sort", sort_key_name(settings->order.key));
    if (settings->top)
        add_formatted(command, "--top=%zu", settings->top);
    if (settings->percent_limit >= 0)
        add_formatted(command, "--percent-limit=%.15g", settings->percent_limit);
    const struct {
        bool is_set;
        const char *option;
    } flags[] = {
        {settings->query.fold_recursion, "--fold-recursion"},
        {settings->query.shows_wrappers, "--wrappers"},
        {settings->query.shows_inlined, "--inline"},
        {settings->view == settings->views->disassembly, "--disassemble"},
        {settings->view == settings->views->disassembly && settings->hides_source, "--no-source"},
        {settings->shows_samples, "--show-nr-samples"},
        {settings->query.by_share, "--shares"},
        {settings->order.reversed, "--reverse"},
        {settings->relative, "--percentage=relative"},
        {settings->absolute, "--amounts"}};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (flags[i].is_set)
            command_add_word(command, flags[i].option);
}

void command_add_whole(Buffer *command, const Settings *settings, Study *study) {
    buffer_add_string(command, settings->program);
    command_add_settings(command, settings, study);
    buffer_add_string(command, settings->operands);
}

bool command_read_row(Settings *settings, const char *value) {
    Text name = text_of(value);
    Text action = text_take_until(&name, ':');
    Group group = group_named(text_take_until(&name, ':'));
    uint64_t key = 0;
    if (!text_to_hex(text_take_until(&name, ':'), &key) || group == GROUP_COUNT ||
        (group == GROUP_CAPTURE && !settings->query.capture))
        return false;
    for (StepKind kind = 0; kind < STEP_KIND_COUNT; kind++)
        if (text_is(action, step_kind_name(kind)))
            return query_add_step(&settings->query, (Step){kind, group, PICK_ROW, name.start, key});
    for (ListKind list = LIST_ROWS; list <= LIST_CHAINS; list++) {
        if (text_is(action, SUBJECT_ACTIONS[list])) {
            settings_choose_subject(settings, list, (Subject){name.start, key});
            return true;
        }
    }
    return false;
}
