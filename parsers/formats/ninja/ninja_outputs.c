/* The log holds no commands, so an output's name is all that says what made it. */
#include "parsers/formats/ninja/ninja_log.h"

static const char *const COMPILED[] = {".o",   ".obj", ".gch", ".pch", ".pcm",
                                       ".gcm", ".ifc", ".lo",  ".bc",  NULL};
static const char *const PROGRAMS[] = {".exe", ".dll", ".so",   ".dylib", ".elf",
                                       ".out", ".pyd", ".wasm", ".node",  NULL};
static const char *const ARCHIVES[] = {".a", ".lib", ".rlib", NULL};
/* Targets that generators define, which would otherwise pass for programs. */
static const char *const CHORES[] = {"all", "clean", "help", "install", "test", NULL};

static bool ends_with_any(Text name, const char *const *suffixes) {
    while (*suffixes && !text_ends_with(name, *suffixes))
        suffixes++;
    return *suffixes != NULL;
}

static bool is_versioned_library(Text name) {
    return text_contains(name, ".so.") && is_digit(text_last(name));
}

static bool is_bare_program(Text output) {
    Text name = text_base_name(output);
    for (const char *const *chore = CHORES; *chore; chore++)
        if (text_is(name, *chore))
            return false;
    return !text_contains(name, ".") && !text_contains(output, "CMakeFiles") &&
           !text_contains(output, "stamp") && !text_starts_with(output, "meson-");
}

/* In order of how well each names its command. */
typedef enum { OUTPUT_OBJECT, OUTPUT_PROGRAM, OUTPUT_ARCHIVE, OUTPUT_OTHER } OutputType;

static OutputType type_of(Text output) {
    output = text_trim(output);
    if (ends_with_any(output, COMPILED))
        return OUTPUT_OBJECT;
    if (ends_with_any(output, PROGRAMS) || is_versioned_library(text_base_name(output)) ||
        is_bare_program(output))
        return OUTPUT_PROGRAM;
    return ends_with_any(output, ARCHIVES) ? OUTPUT_ARCHIVE : OUTPUT_OTHER;
}

const char *ninja_output_kind(Text output) {
    OutputType type = type_of(output);
    return type == OUTPUT_OBJECT ? "compile" : type == OUTPUT_OTHER ? "other" : "link";
}

static bool is_absolute(Text path) {
    return text_first(path) == '/' || text_first(text_from(path, 1)) == ':';
}

bool ninja_is_better_name(Text a, Text b) {
    if (is_absolute(a) != is_absolute(b))
        return is_absolute(b);
    if (type_of(a) != type_of(b))
        return type_of(a) < type_of(b);
    /* The order of lines must not decide, since recompacting shuffles them. */
    return a.length != b.length ? a.length < b.length : memcmp(a.start, b.start, a.length) < 0;
}
