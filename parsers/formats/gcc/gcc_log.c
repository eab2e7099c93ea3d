#include "parsers/formats/gcc/gcc_log.h"

#include "parsers/shared/paths.h"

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

static bool read_command(Text line, LogLine *command) {
    while (line.length && !is_compiler(take_argument(&line))) {
    }
    bool has_options = false;
    while (line.length) {
        Text word = take_argument(&line);
        has_options |= text_first(word) == '-';
        command->is_scan |= text_is(word, "-E");
        if (text_is(word, "&&") || text_is(word, "||"))
            break;
        if (text_is(word, "-o")) {
            command->output = take_argument(&line);
        } else if (text_starts_with(word, "-ftime-report") || text_first(word) == '@') {
            command->reports = true;
        } else if (text_first(word) != '-' && path_is_source(word)) {
            command->name = word;
            command->compiles++;
        }
    }
    command->is_c = text_ends_with(command->name, ".c");
    return has_options && command->compiles;
}

/* CMake's and Meson's "Building CXX object a.o", or the "CXX a.o" of Automake, Kbuild and GN. */
static bool read_description(Text line, LogLine *description) {
    Text verb = text_take_word(&line);
    description->compiles = 1;
    if (text_is(verb, "Scanning")) {
        description->is_scan = true;
        description->name = text_before(line, text_find_last(line, " for "));
        return description->name.length < line.length && text_ends_with(line, " dependencies");
    }
    if (text_is(verb, "Building") || text_is(verb, "Compiling")) {
        description->is_c = text_is(text_take_word(&line), "C");
        bool is_object = text_is(text_take_word(&line), "object");
        description->name = line;
        return is_object && line.length;
    }
    text_take_phrase(&line, "[M]");
    description->name = text_take_word(&line);
    description->is_c = text_is(verb, "CC");
    return (description->is_c || text_is(verb, "CXX")) && !line.length &&
           text_contains(description->name, ".");
}

/* Takes ninja's "[3/8]" or make's "[ 33%]". */
static LogLine take_progress(Text *line) {
    size_t close = text_find_byte(*line, ']');
    Text inside = text_trim(text_from(text_before(*line, close), 1));
    if (text_first(*line) != '[' || close == TEXT_NOT_FOUND || !is_digit(text_first(inside)))
        return (LogLine){0};
    *line = text_trim(text_from(*line, close + 1));
    int64_t done = 0;
    int64_t all = 100;
    text_take_digits(&inside, &done);
    bool from_ninja = text_take_prefix(&inside, "/") && text_take_digits(&inside, &all);
    return (LogLine){.has_progress = true, .from_ninja = from_ninja, .is_midway = done < all};
}

/* Ninja's "FAILED: a.o", or make's "make[2]: *** [Makefile:7: a.o] Error 1". */
static bool read_failure(Text line, Text *target) {
    if (text_take_phrase(&line, "FAILED: ")) {
        if (text_starts_with(line, "[code="))
            text_take_word(&line);
        *target = text_take_word(&line);
        return true;
    }
    *target = text_of("");
    if (text_starts_with_phrase(line, "ninja: build stopped"))
        return true;
    if (!text_contains(text_take_word(&line), "make") || !text_take_phrase(&line, "*** "))
        return false;
    /* A goal that does not exist, as in "make distclean; make", starts no build. */
    if (text_starts_with_phrase(line, "No rule to make") && !text_contains(line, "needed by"))
        return false;
    Text inside = text_before(line, text_find_byte(line, ']'));
    if (text_take_prefix(&inside, "["))
        *target = text_take_last_word(&inside);
    return true;
}

LogLine gcc_read_log_line(Text line) {
    line = text_trim(line);
    const LogLine other = take_progress(&line);
    LogLine found = other;
    if (read_description(line, &found)) {
        found.kind = LOG_DESCRIPTION;
        return found;
    }
    found = other;
    if (text_take_phrase(&line, "Linking ")) {
        found.kind = other.from_ninja ? LOG_LINK : LOG_END;
        found.name = text_take_last_word(&line);
        found.compiles = 1;
    } else if (text_starts_with_phrase(line, "Built target") ||
               text_starts_with_phrase(line, "CCLD ") || text_starts_with_phrase(line, "CXXLD ") ||
               text_contains(line, ": Leaving directory")) {
        found.kind = LOG_END;
    } else if (read_failure(line, &found.name)) {
        found.kind = LOG_FAILURE;
    } else if (read_command(line, &found)) {
        found.kind = LOG_COMMAND;
    }
    return found;
}
