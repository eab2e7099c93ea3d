#include "src/options.h"

#include "ui/views/view_table.h"

#include <getopt.h>
#include <sys/stat.h>
#include <wordexp.h>

enum { OPERAND = 1, FIRST_LONG_OPTION = 256 };

static const Option *option_for(int code) {
    if (code >= FIRST_LONG_OPTION)
        return option_at((size_t)(code - FIRST_LONG_OPTION));
    const Option *option = NULL;
    for (size_t i = 0; (option = option_at(i)) && option->letter != code;)
        i++;
    return option;
}

static bool is_choice(const char *choices, const char *value) {
    for (Text rest = text_of(choices); rest.length;)
        if (text_is(text_take_until(&rest, '|'), value))
            return true;
    return false;
}

static bool apply(Options *options, const Option *option, const char *value, Error *error) {
    value = arena_copy(&options->strings, text_of(value));
    if (text_contains(text_of(option->argument), "|") && !is_choice(option->argument, value))
        return error_set(error, "--%s takes %s, not '%s'", option->name, option->argument, value);
    if (option->apply(options, value, error))
        return true;
    Buffer name = {0};
    buffer_printf(&name, "--%s", option->name);
    error_add_context(error, buffer_string(&name));
    buffer_free(&name);
    return false;
}

static void add_operand(Options *options, const char *path) {
    const char *copy = arena_copy(&options->strings, text_of(path));
    ARRAY_PUSH(options->inputs, copy);
    options->sources.input = options->inputs.items[0];
}

/* getopt's `has_arg` value, which is also the number of colons after the option's letter. */
static int argument_need(const Option *option) {
    if (!option->argument)
        return no_argument;
    return option->argument[0] == '[' ? optional_argument : required_argument;
}

/* As in perf, the value of -g may be a word of its own. */
static const char *value_of(const Option *option, int count, char **words) {
    bool is_next = argument_need(option) == optional_argument && !optarg && optind < count &&
                   options_is_call_graph(words[optind]);
    return is_next ? words[optind++] : optarg;
}

static void refuse_option(int count, char **words, Error *error) {
    bool is_short = optopt && optopt < FIRST_LONG_OPTION;
    if (is_short && optopt > 0 && optopt < 0x80)
        error_set(error, "unknown option '-%c'", optopt);
    else /* After the first byte of a non-ASCII letter, optind is still at that word. */
        error_set(error, "unknown option '%s'", words[MIN(optind - !is_short, count - 1)]);
}

/* With `takes_command`, the first operand starts the command to record. */
static bool parse_words(Options *options, int count, char **words, bool takes_command,
                        Error *error) {
    ARRAY(struct option) table = {0};
    Buffer letters = {0};
    buffer_add_string(&letters, takes_command ? "+:" : "-:");
    const Option *option = NULL;
    for (size_t i = 0; (option = option_at(i)); i++) {
        ARRAY_PUSH(table, (struct option){option->name, argument_need(option), NULL,
                                          FIRST_LONG_OPTION + (int)i});
        if (option->letter)
            buffer_printf(&letters, "%c%.*s", option->letter, argument_need(option), "::");
    }
    ARRAY_PUSH(table, (struct option){0});
    optind = 0;
    opterr = 0; /* with musl, libiberty's getopt is linked, and it prints despite the colon */
    for (int code; !error_is_set(error) &&
                   (code = getopt_long(count, words, letters.bytes, table.items, NULL)) != -1;) {
        if (code == OPERAND)
            add_operand(options, optarg);
        else if (code == ':')
            error_set(error, "--%s needs a value", option_for(optopt)->name);
        else if (code == '?')
            refuse_option(count, words, error);
        else
            apply(options, option_for(code), value_of(option_for(code), count, words), error);
    }
    if (takes_command)
        options->command = &words[MIN(optind, count)];
    for (int i = optind; !takes_command && i < count; i++)
        add_operand(options, words[i]);
    buffer_free(&letters);
    ARRAY_FREE(table);
    return !error_is_set(error);
}

static bool parse_defaults(Options *options, const char *defaults, Error *error) {
    Buffer line = {0};
    buffer_printf(&line, "proftui %s", defaults);
    wordexp_t words = {0};
    if (wordexp(buffer_string(&line), &words, WRDE_NOCMD) == 0) {
        parse_words(options, (int)words.we_wordc, words.we_wordv, false, error);
        wordfree(&words);
    } else {
        error_set(error, "quote its words as you would for the shell");
    }
    buffer_free(&line);
    return !error_is_set(error) || error_add_context(error, "PROFTUI_OPTS");
}

/* If a file called "record" exists, the word is the subcommand only when "--" follows. */
static bool asks_to_record(int count, char **arguments) {
    if (count < 2 || strcmp(arguments[1], "record") != 0)
        return false;
    for (int i = 2; i < count; i++)
        if (strcmp(arguments[i], "--") == 0)
            return true;
    return stat("record", &(struct stat){0}) != 0;
}

static bool check_recording(const Options *options, Error *error) {
    if (!options->command)
        return !options->recording_option ||
               error_set(error, "%s goes with 'proftui record'", options->recording_option);
    if (!*options->command && options->purpose == PURPOSE_EXPLORE)
        return error_set(error, "record needs a command, as in 'proftui record -- make -j8'");
    return (!options->inputs.count && !options->earlier) ||
           error_set(error, "record makes its own input; compare it with --base");
}

static bool check_comparison(const Options *options, Error *error) {
    const ReportForm *form = options->form;
    if (options->earlier && options->bases.count)
        return error_set(error, "--earlier takes the place of --base");
    if (options_compare(options) && form && (form->view || form->keeps_input))
        return error_set(error, "--output %s holds one build; write each side by itself",
                         form->name);
    return options->fail_above < 0 || options_compare(options) ||
           error_set(error, "--fail-above needs --base");
}

static bool check_trial(Options *options, Error *error) {
    if (!options->line_to_try)
        return true;
    const ReportForm *form = options->form ? options->form : report_form_named("text");
    options->form = form;
    if (!form->write || form->view)
        return error_set(error, "--try prints one row, as text, json, csv or markdown");
    return (options->inputs.count <= 1 && !options_compare(options)) ||
           error_set(error, "--try takes one recording");
}

/* As in perf, chains start at the callee only where rows are ranked by self cost. */
static void choose_call_tree(Options *options) {
    Settings *settings = &options->settings;
    if (!options->chains || settings->view || settings->list != LIST_ROWS)
        return;
    bool inverts = options->chains == CHAINS_FROM_CALLEES ||
                   (options->chains == CHAINS_ANY && settings->order.key == SORT_SELF);
    settings_choose_view(settings, inverts ? "inverted" : "tree");
    if (settings->order.key == SORT_SELF)
        settings->order.key = SORT_NATURAL;
}

static bool choose_listing(Options *options, Error *error) {
    Settings *settings = &options->settings;
    if (!options->disassembles)
        return true;
    if (settings->view != settings->views->listing)
        return error_set(error, "--disassemble goes with --annotate NAME");
    settings->view = settings->views->disassembly;
    return true;
}

/* A report keeps only what it will show. */
static void choose_what_to_keep(Options *options) {
    const Settings *settings = &options->settings;
    ParseOptions *parse = &options->load.parse;
    parse->keep_times = query_time(&settings->query) ||
                        (options->form && options->form->keeps_input) ||
                        (settings->view && settings->view->needs_times);
    parse->keep_counts = settings->shows_samples;
    parse->keep_instructions = options->disassembles;
}

bool options_parse(Options *options, int count, char **arguments, const char *defaults,
                   Error *error) {
    *options = (Options){.settings = settings_default(&VIEWS), .fail_above = -1};
    options->settings.sources = &options->sources;
    if (defaults && !parse_defaults(options, defaults, error))
        return false;
    if (options->line_to_try)
        return error_set(error,
                         "PROFTUI_OPTS: --try runs commands, so give it on the command line");
    options->recording_option = NULL;
    bool records = asks_to_record(count, arguments);
    if (!parse_words(options, count - records, arguments + records, records, error))
        return false;
    if (options->form && options->form->view) {
        settings_choose_view(&options->settings, options->form->view);
        options->settings.list = LIST_ROWS;
    }
    choose_call_tree(options);
    choose_what_to_keep(options);
    return choose_listing(options, error) && check_recording(options, error) &&
           check_comparison(options, error) && check_trial(options, error);
}

void options_free(Options *options) {
    ARRAY_FREE(options->inputs);
    ARRAY_FREE(options->bases);
    ARRAY_FREE(options->sources.directories);
    ARRAY_FREE(options->sources.mappings);
    arena_free(&options->strings);
}

bool options_want_colour(const Options *options, bool on_terminal) {
    if (options->colour != COLOUR_AUTO)
        return options->colour == COLOUR_ALWAYS;
    return on_terminal && !text_of(getenv("NO_COLOR")).length &&
           !text_is(text_of(getenv("TERM")), "dumb");
}
