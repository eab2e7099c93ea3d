/* Every option: its spelling, its line in --help, and what it does. */
#include "src/options.h"

#include "ui/content/command_line.h"
#include "ui/views/view_table.h"

/* The handlers share one signature, and most cannot fail. */
#define HANDLER(name)                                                                              \
    static bool name(Options *options, const char *value __attribute__((unused)),                  \
                     Error *error __attribute__((unused)))
#define SETTER(name, field, setting)                                                               \
    HANDLER(name) {                                                                                \
        options->field = (setting);                                                                \
        return true;                                                                               \
    }

SETTER(ask_for_help, purpose, PURPOSE_HELP)
SETTER(ask_for_version, purpose, PURPOSE_VERSION)
SETTER(ask_for_formats, purpose, PURPOSE_LIST_FORMATS)
SETTER(set_stdio, form, options->form ? options->form : report_form_named("text"))
SETTER(set_output, form, report_form_named(value))
SETTER(set_metric, settings.query.metric, value)
SETTER(set_fold, settings.query.fold_recursion, true)
SETTER(set_wrappers, settings.query.shows_wrappers, true)
SETTER(set_inline, settings.query.shows_inlined, true)
SETTER(set_no_inline, settings.query.shows_inlined, false)
SETTER(set_disassemble, disassembles, true)
SETTER(set_no_source, settings.hides_source, true)
SETTER(set_samples, settings.shows_samples, true)
SETTER(set_header, settings.shows_facts, true)
SETTER(set_tui, form, NULL)
SETTER(set_inverted, chains, CHAINS_FROM_CALLERS)
SETTER(set_no_open, no_open, true)
SETTER(set_line_to_try, line_to_try, value)
SETTER(set_shares, settings.query.by_share, true)
SETTER(set_symfs, load.parse.symfs, value)
SETTER(set_children, settings.order.key, SORT_TOTAL)
SETTER(set_no_children, settings.order.key, SORT_SELF)
SETTER(set_reverse, settings.order.reversed, true)
SETTER(set_percentage, settings.relative, strcmp(value, "relative") == 0)
SETTER(set_amounts, settings.absolute, true)
SETTER(set_ascii, ascii, true)
SETTER(set_keys, vi_keys, strcmp(value, "vi") == 0)
SETTER(set_no_mouse, no_mouse, true)

HANDLER(set_recording_path) {
    options->recording_path = value;
    options->recording_option = "-o";
    return strcmp(value, "-") != 0 ||
           error_set(error, "standard output is the build's; name a file");
}

HANDLER(set_processes_only) {
    options->processes_only = true;
    options->recording_option = "--processes-only";
    return true;
}

/* Accepted and ignored: perf needs --force to open other users' files. */
HANDLER(force) {
    (void)options;
    return true;
}

HANDLER(add_input) {
    ARRAY_PUSH(options->inputs, value);
    return true;
}

#define SUBJECT(handler, list)                                                                     \
    HANDLER(handler) {                                                                             \
        settings_choose_subject(&options->settings, (list), (Subject){.name = value});             \
        return true;                                                                               \
    }

SUBJECT(set_callers, LIST_CALLERS)
SUBJECT(set_callees, LIST_CALLEES)
SUBJECT(set_chains, LIST_CHAINS)
SUBJECT(set_annotate, LIST_ROWS)

HANDLER(add_row) {
    return command_read_row(&options->settings, value) ||
           error_set(error, "'%s' is not a row as the Y key writes it", value);
}

HANDLER(add_base) {
    ARRAY_PUSH(options->bases, value);
    return true;
}

HANDLER(add_source_path) {
    ARRAY_PUSH(options->sources.directories, value);
    return true;
}

HANDLER(add_mapping) {
    ARRAY_PUSH(options->sources.mappings, value);
    return strchr(value, '=') || error_set(error, "'%s' is not OLD=NEW", value);
}

HANDLER(set_format) {
    options->load.format = format_named(value);
    return options->load.format || error_set(error, "no format '%s'; see --list-formats", value);
}

HANDLER(set_colour) {
    if (strcmp(value, "auto") == 0)
        options->colour = COLOUR_AUTO;
    else
        options->colour = strcmp(value, "always") == 0 ? COLOUR_ALWAYS : COLOUR_NEVER;
    return true;
}

HANDLER(set_view) {
    return settings_choose_view(&options->settings, value);
}

HANDLER(set_group) {
    options->settings.query.group = group_named(text_of(value));
    return true;
}

static bool is_pattern(const char *source, Error *error) {
    Pattern *pattern = pattern_compile(source, error);
    pattern_free(pattern);
    return pattern != NULL;
}

HANDLER(set_group_by) {
    query_group_by(&options->settings.query, value);
    return is_pattern(value, error);
}

HANDLER(set_filter) {
    options->settings.filter = *value ? value : NULL;
    return is_pattern(value, error);
}

static bool add_step(Options *options, Step step, Error *error) {
    if (step.pick == PICK_PATTERN && !is_pattern(step.text, error))
        return false;
    return query_add_step(&options->settings.query, step) ||
           error_set(error, "more than %d zooms and transforms", MOST_STEPS);
}

#define STEP(name, kind, group, pick)                                                              \
    HANDLER(name) {                                                                                \
        return add_step(options, (Step){(kind), (group), (pick), value, 0}, error);                \
    }

STEP(add_focus, STEP_FOCUS, GROUP_FUNCTION, PICK_PATTERN)
STEP(add_ignore, STEP_IGNORE, GROUP_FUNCTION, PICK_PATTERN)
STEP(add_hide, STEP_HIDE, GROUP_FUNCTION, PICK_PATTERN)
STEP(add_thread, STEP_ONLY, GROUP_THREAD, PICK_PATTERN)
STEP(add_comms, STEP_ONLY, GROUP_THREAD, PICK_NAMES)
STEP(add_dsos, STEP_ONLY, GROUP_MODULE, PICK_NAMES)
STEP(add_symbols, STEP_ONLY, GROUP_FUNCTION, PICK_NAMES)

HANDLER(add_pids) {
    return query_keep_ids(&options->settings.query, GROUP_PROCESS, value, error);
}

HANDLER(add_tids) {
    return query_keep_ids(&options->settings.query, GROUP_TASK, value, error);
}

HANDLER(set_time) {
    return query_keep_time(&options->settings.query, value, error);
}

HANDLER(add_kernel) {
    return add_step(options, KERNEL_STEP, error);
}

HANDLER(keep_direct_headers) {
    return add_step(options, DIRECT_HEADERS_STEP, error);
}

HANDLER(hide_system_headers) {
    return add_step(options, SYSTEM_HEADERS_STEP, error);
}

/* perf's sort keys choose what a row is. If several are given, the finest wins. */
HANDLER(set_sort) {
    static const struct {
        const char *name;
        Group group;
    } PERF_KEYS[] = {{"comm", GROUP_THREAD},     {"pid", GROUP_PROCESS},  {"tid", GROUP_TASK},
                     {"dso", GROUP_MODULE},      {"srcfile", GROUP_FILE}, {"sym", GROUP_FUNCTION},
                     {"symbol", GROUP_FUNCTION}, {"srcline", GROUP_LINE}};
    size_t finest = 0;
    bool has_key = false;
    for (Text rest = text_of(value); rest.length;) {
        Text word = text_take_until(&rest, ',');
        SortKey key = SORT_SELF;
        while (key <= SORT_NAME && !text_is(word, sort_key_name(key)))
            key++;
        size_t at = 0;
        while (at < COUNT_OF(PERF_KEYS) && !text_is(word, PERF_KEYS[at].name))
            at++;
        if (key <= SORT_NAME) {
            options->settings.order.key = key;
        } else if (at < COUNT_OF(PERF_KEYS)) {
            if (has_key && PERF_KEYS[finest].group != PERF_KEYS[at].group)
                options->settings.remark = "Of the keys after --sort, only the finest is used.";
            has_key = true;
            finest = MAX(finest, at);
            options->settings.query.group = PERF_KEYS[finest].group;
        } else {
            return error_set(error,
                             "'%.*s' is none of self, total, calls, memory, units, rebuild, front, "
                             "back, start, name, comm, pid, tid, dso, sym, srcfile and srcline",
                             TEXT_ARGS(word));
        }
    }
    return true;
}

bool options_is_call_graph(const char *word) {
    for (Text rest = text_of(word); rest.length;) {
        Text part = text_take_until(&rest, ',');
        if (!text_to_decimal(part, &(double){0}) &&
            !word_is_among(part, "graph flat fractal folded none caller callee function address "
                                 "srcline branch percent period count"))
            return false;
    }
    return true;
}

/* The first number is a threshold, and the rest of perf's words change only how it prints. */
HANDLER(set_call_graph) {
    if (!options_is_call_graph(value))
        return error_set(error, "'%s' is not as in perf, such as graph,0.5,caller or none", value);
    options->chains = options->chains ? options->chains : CHAINS_ANY;
    bool has_threshold = false;
    for (Text rest = text_of(value); rest.length;) {
        Text part = text_take_until(&rest, ',');
        double number = 0;
        if (text_is(part, "none"))
            options->chains = CHAINS_UNASKED;
        else if (word_is_among(part, "caller callee") && options->chains)
            options->chains = text_is(part, "caller") ? CHAINS_FROM_CALLERS : CHAINS_FROM_CALLEES;
        bool is_number = text_to_decimal(part, &number);
        if (is_number && !has_threshold && number >= 0)
            options->settings.percent_limit = number;
        has_threshold |= is_number;
    }
    return true;
}

static bool parse_count(const char *value, size_t *count, Error *error) {
    int64_t number = 0;
    if (!text_to_digits(text_of(value), &number) || !number)
        return error_set(error, "'%s' is not a whole number above 0", value);
    *count = (size_t)number;
    return true;
}

HANDLER(set_top) {
    return parse_count(value, &options->settings.top, error);
}

HANDLER(set_jobs) {
    return parse_count(value, &options->load.jobs, error);
}

HANDLER(set_earlier) {
    return parse_count(value, &options->earlier, error);
}

static bool parse_percent(const char *value, double *percent, Error *error) {
    return settings_parse_percent(value, percent) ||
           error_set(error, "'%s' is not a percentage", value);
}

HANDLER(set_percent_limit) {
    return parse_percent(value, &options->settings.percent_limit, error);
}

HANDLER(set_fail_above) {
    return parse_percent(value, &options->fail_above, error);
}

// clang-format off
static const Option OPTIONS[] = {
    {"Recording", "save", 'o', "FILE", "write to FILE instead of proftui.N.rec",
     set_recording_path},
    {NULL, "no-open", 0, NULL, "print a summary and do not open the recording", set_no_open},
    {NULL, "processes-only", 0, NULL, "do not time headers, templates and passes",
     set_processes_only},

    {"Input", "input", 'i', "FILE", "read FILE, as an operand does", add_input},
    {NULL, "format", 0, "NAME", "skip detection and read this format", set_format},
    {NULL, "jobs", 'j', "N", "read with at most N threads", set_jobs},
    {NULL, "list-formats", 0, NULL, "list the formats and how to record each", ask_for_formats},

    {"Output", "stdio", 0, NULL, "print a text report", set_stdio},
    {NULL, "output", 0, "text|json|csv|markdown|folded|pprof|trace|recording", "print in this form",
     set_output},
    {NULL, "view", 0, VIEW_CHOICES, "what to show", set_view},
    {NULL, "callers", 0, "NAME", "the direct callers of this row", set_callers},
    {NULL, "callees", 0, "NAME", "the direct callees of this row", set_callees},
    {NULL, "chains", 0, "NAME", "what leads to this header or template", set_chains},
    {NULL, "try", 0, "FILE:LINE", "compile a recording without that #include", set_line_to_try},
    {NULL, "annotate", 0, "NAME", "this function's source, with cost per line", set_annotate},
    {NULL, "disassemble", 0, NULL, "with --annotate, show the instructions", set_disassemble},
    {NULL, "no-source", 0, NULL, "with --disassemble, leave out source lines", set_no_source},

    {"Rows", "group", 0, "function|line|file|dir|module|class|template|process|task|thread|program|unit|target|source-dir|header|include|instance|phase|pass|optimised",
     "what a row is", set_group},
    {NULL, "group-by", 0, "RE", "group by the first capture in the name", set_group_by},
    {NULL, "inline", 0, NULL, "give inlined functions rows of their own", set_inline},
    {NULL, "no-inline", 0, NULL, "count inlined code in its caller (default)", set_no_inline},
    {NULL, "filter", 0, "RE", "keep matching rows; numbers do not change", set_filter},
    {NULL, "metric", 0, "NAME", "choose the event or column", set_metric},
    {NULL, "thread", 0, "RE", "keep the samples of matching threads", add_thread},
    {NULL, "time", 0, "FROM,TO", "keep this range: seconds, or as in 10%-30%", set_time},
    {NULL, "kernel", 0, NULL, "list kernel functions only", add_kernel},
    {NULL, "sort", 's', "KEY", "self, total, calls, memory, units, start or name", set_sort},
    {NULL, "reverse", 0, NULL, "reverse the order", set_reverse},
    {NULL, "top", 0, "N", "keep the first N rows", set_top},
    {NULL, "percent-limit", 0, "P", "leave out rows under P percent", set_percent_limit},
    {NULL, "percentage", 0, "absolute|relative", "percentages of the profile, or of the selection",
     set_percentage},
    {NULL, "amounts", 0, NULL, "show amounts before percentages", set_amounts},

    {"Stacks (each may be repeated)",
     "focus", 0, "RE", "keep the samples that pass through a match", add_focus},
    {NULL, "ignore", 0, "RE", "drop the samples that pass through a match", add_ignore},
    {NULL, "hide", 0, "RE", "remove matches; callers take their cost", add_hide},
    {NULL, "fold-recursion", 0, NULL, "show direct recursion as one call", set_fold},
    {NULL, "hide-system-headers", 0, NULL, "charge system headers to their includers",
     hide_system_headers},
    {NULL, "direct-headers", 0, NULL, "hide system headers your code does not include",
     keep_direct_headers},
    {NULL, "wrappers", 0, NULL, "in a recording, show sh -c, cc1plus and the like", set_wrappers},
    {NULL, "row", 0, "ROW", "act on one row (in commands copied with Y)", add_row},

    {"Comparison", "base", 0, "INPUT", "compare with this run; repeat to average", add_base},
    {NULL, "earlier", 0, "N", "compare a ninja log with itself N builds ago", set_earlier},
    {NULL, "shares", 0, NULL, "compare shares of each side's total", set_shares},
    {NULL, "fail-above", 0, "PCT", "exit with 3 if self cost grew by over PCT percent",
     set_fail_above},

    {"Sources", "source-path", 0, "DIR", "look for sources in and below DIR", add_source_path},
    {NULL, "map-path", 0, "OLD=NEW", "replace the start of source paths", add_mapping},
    {NULL, "symfs", 0, "DIR", "find perf.data's binaries under DIR", set_symfs},

    {"As in perf report (also --sort comm, pid, tid, dso, sym, srcfile or srcline)",
     "children", 0, NULL, "sort by total cost", set_children},
    {NULL, "no-children", 0, NULL, "sort by self cost", set_no_children},
    {NULL, "comms", 'c', "LIST", "keep these threads", add_comms},
    {NULL, "pid", 0, "LIST", "keep the processes with these ids", add_pids},
    {NULL, "tid", 0, "LIST", "keep the threads with these ids", add_tids},
    {NULL, "dsos", 'd', "LIST", "list these modules only", add_dsos},
    {NULL, "symbols", 'S', "LIST", "list these functions only", add_symbols},
    {NULL, "show-nr-samples", 'n', NULL, "add a column of sample counts", set_samples},
    {NULL, "call-graph", 'g', "[HOW]", "show the call tree; caller, callee or none",
     set_call_graph},
    {NULL, "inverted", 'G', NULL, "same as --call-graph caller", set_inverted},
    {NULL, "header", 0, NULL, "show what the file says about itself", set_header},
    {NULL, "tui", 0, NULL, "cancel an earlier --stdio or --output", set_tui},
    {NULL, "force", 'f', NULL, "ignored; any readable file is read", force},

    {"Terminal", "color", 0, "auto|always|never", "when to use colour", set_colour},
    {NULL, "ascii", 0, NULL, "draw with ASCII only", set_ascii},
    {NULL, "keys", 0, "perf|vi", "vi adds h j k l, Ctrl-D and Ctrl-U", set_keys},
    {NULL, "no-mouse", 0, NULL, "leave the mouse to the terminal", set_no_mouse},
    {NULL, "help", 'h', NULL, "print this help", ask_for_help},
    {NULL, "version", 0, NULL, "print the version", ask_for_version},
};
// clang-format on

const Option *option_at(size_t index) {
    return index < COUNT_OF(OPTIONS) ? &OPTIONS[index] : NULL;
}
