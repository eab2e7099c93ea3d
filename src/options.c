#include "src/options.h"

#include "ui/views/view_table.h"

#include <getopt.h>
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

static bool parse_words(Options *options, int count, char **words, Error *error) {
    ARRAY(struct option) table = {0};
    Buffer letters = {0};
    buffer_add_string(&letters, "-:");
    const Option *option = NULL;
    for (size_t i = 0; (option = option_at(i)); i++) {
        ARRAY_PUSH(table, (struct option){option->name, option->argument != NULL, NULL,
                                          FIRST_LONG_OPTION + (int)i});
        if (option->letter)
            buffer_printf(&letters, "%c%s", option->letter, option->argument ? ":" : "");
    }
    ARRAY_PUSH(table, (struct option){0});
    optind = 0;
    for (int code; !error_is_set(error) &&
                   (code = getopt_long(count, words, letters.bytes, table.items, NULL)) != -1;) {
        if (code == OPERAND)
            add_operand(options, optarg);
        else if (code == ':')
            error_set(error, "--%s needs a value", option_for(optopt)->name);
        else if (code == '?' && optopt > 0 && optopt < FIRST_LONG_OPTION)
            error_set(error, "unknown option '-%c'", optopt);
        else if (code == '?')
            error_set(error, "unknown option '%s'", words[optind - 1]);
        else
            apply(options, option_for(code), optarg, error);
    }
    for (int i = optind; i < count; i++)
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
        parse_words(options, (int)words.we_wordc, words.we_wordv, error);
        wordfree(&words);
    } else {
        error_set(error, "quote its words as you would for the shell");
    }
    buffer_free(&line);
    return !error_is_set(error) || error_add_context(error, "PROFTUI_OPTS");
}

bool options_parse(Options *options, int count, char **arguments, const char *defaults,
                   Error *error) {
    *options = (Options){.settings = settings_default(&VIEWS), .fail_above = -1};
    options->settings.sources = &options->sources;
    if ((defaults && !parse_defaults(options, defaults, error)) ||
        !parse_words(options, count, arguments, error))
        return false;
    return options->fail_above < 0 || options->bases.count ||
           error_set(error, "--fail-above needs --base");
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
