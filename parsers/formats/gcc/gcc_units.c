#include "parsers/formats/gcc/gcc_units.h"

#include "model/base/memory.h"

typedef struct {
    Text source, output;
    size_t sources;
    bool reports; /* it asks for a table, or may do so in a response file */
} Command;

static bool is_source(Text word) {
    static const char *const SUFFIXES[] = {".c", ".cc",  ".cpp", ".cxx", ".c++",
                                           ".C", ".i",   ".ii",  ".m",   ".mm",
                                           ".f", ".f90", ".F",   ".F90", ".cppm"};
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++)
        if (text_ends_with(word, SUFFIXES[i]))
            return text_first(word) != '-';
    return false;
}

/* Also with a target before it or a version after it, as in arm-none-eabi-g++-13. */
static bool is_compiler(Text word) {
    Text name = text_base_name(word);
    text_take_suffix(&name, ".exe");
    while (is_digit(text_last(name)) || text_last(name) == '.' || text_last(name) == '-')
        name.length--;
    return text_first(word) != '-' &&
           (text_is(name, "cc") || text_ends_with(name, "gcc") || text_ends_with(name, "g++") ||
            text_ends_with(name, "c++") || text_ends_with(name, "gfortran"));
}

static Text take_argument(Text *line) {
    *line = text_trim_start(*line);
    char quote = text_first(*line);
    if (quote != '"' && quote != '\'')
        return text_take_word(line);
    *line = text_from(*line, 1);
    return text_take_until(line, quote);
}

static bool read_command(Text line, Command *command) {
    *command = (Command){0};
    while (line.length && !is_compiler(take_argument(&line))) {
    }
    bool has_options = false;
    while (line.length) {
        Text word = take_argument(&line);
        has_options |= text_first(word) == '-';
        if (text_is(word, "&&") || text_is(word, "||"))
            break;
        if (text_is(word, "-o")) {
            command->output = take_argument(&line);
        } else if (text_starts_with(word, "-ftime-report") || text_first(word) == '@') {
            command->reports = true;
        } else if (is_source(word)) {
            command->source = word;
            command->sources++;
        }
    }
    return has_options && command->sources;
}

/* CMake's and Meson's "Building CXX object a.o", or the "CXX a.o" of Automake, Kbuild and GN. */
static bool read_description(Text line, Text *object) {
    Text verb = text_take_word(&line);
    if (text_is(verb, "Building") || text_is(verb, "Compiling")) {
        text_take_word(&line);
        bool is_object = text_is(text_take_word(&line), "object");
        *object = line;
        return is_object && line.length;
    }
    text_take_phrase(&line, "[M]");
    *object = text_take_word(&line);
    return (text_is(verb, "CC") || text_is(verb, "CXX")) && !line.length &&
           text_contains(*object, ".");
}

/* Takes "[3/8]" or "[ 33%]". True for the first, which is ninja's. */
static bool take_progress(Text *line) {
    size_t close = text_find_byte(*line, ']');
    Text inside = text_trim(text_from(text_before(*line, close), 1));
    if (text_first(*line) != '[' || close == TEXT_NOT_FOUND || !is_digit(text_first(inside)))
        return false;
    *line = text_trim(text_from(*line, close + 1));
    return text_contains(inside, "/");
}

static void announce(GccUnits *units, Text name, size_t compiles) {
    units->overlapped = units->running + compiles > 1;
    units->running += compiles;
    buffer_clear(&units->name);
    buffer_add(&units->name, name);
}

static void announce_command(GccUnits *units, const Command *command) {
    Text described = text_base_name(buffer_text(&units->name));
    bool repeats = units->described && units->running &&
                   text_equal(described, text_base_name(command->output));
    units->described = false;
    if (repeats && !command->reports)
        units->running--;
    else if (!repeats && command->reports)
        announce(units, command->source, command->sources);
}

void gcc_units_read(GccUnits *units, Text line) {
    line = text_trim(line);
    /* Ninja holds a command's output back and prints it under that command's own line. */
    bool from_ninja = take_progress(&line);
    if (from_ninja)
        units->running = 0;
    Text object;
    Command command;
    if (read_description(line, &object)) {
        announce(units, object, 1);
        units->described = true;
    } else if (from_ninja && text_take_phrase(&line, "Linking")) {
        /* Link-time optimisation prints tables too. */
        announce(units, text_take_last_word(&line), 1);
    } else if (read_command(line, &command)) {
        announce_command(units, &command);
    }
}

Text gcc_units_take(GccUnits *units, bool *ambiguous) {
    if (!units->running)
        return text_of("");
    units->running--;
    *ambiguous |= units->overlapped;
    return units->overlapped ? text_of("") : buffer_text(&units->name);
}

void gcc_units_free(GccUnits *units) {
    buffer_free(&units->name);
}
