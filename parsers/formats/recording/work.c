#include "parsers/formats/recording/work.h"

#include "parsers/formats/recording/arguments.h"
#include "parsers/formats/recording/toolchain.h"

/* Whether an option such as -c or -ec makes the first operand the script's text. */
static bool has_inline_script(Role role, Text arguments) {
    const char *letters = role == ROLE_SHELL ? "c" : "ce";
    for (Text word; text_first(word = take_argument(&arguments)) == '-';) {
        if (text_is(word, "-o"))
            take_argument(&arguments);
        else if (!text_starts_with(word, "--") &&
                 (role == ROLE_SHELL ? text_contains(word, letters)
                                     : strchr(letters, text_last(word)) != NULL))
            return true;
    }
    return false;
}

/* Takes all up to the script or else the program, and returns that word. */
static Text take_script(Text *words) {
    Text program = take_argument(words);
    Role role = program_role(program);
    if ((role != ROLE_SHELL && role != ROLE_INTERPRETER) || has_inline_script(role, *words))
        return program;
    Text script = arguments_take_operand(
        words, text_contains(text_base_name(program), "py") ? "-W -X" : "-o -I -r");
    return script.length ? script : program;
}

Text command_script(Text words) {
    return text_base_name(take_script(&words));
}

void command_directory(Invocation command, Buffer *out) {
    Role role = program_role(take_argument(&command.words));
    Text chosen = text_of("");
    if (role == ROLE_MAKE || role == ROLE_NINJA || role == ROLE_CMAKE)
        chosen = arguments_value(command.words, role == ROLE_CMAKE ? "--build" : "-C");
    if (role == ROLE_MAKE && !chosen.length)
        chosen = arguments_value(command.words, "--directory");
    path_resolve(command.directory, chosen, out);
}

/* One of many makes goes by its CMake target, its directory or its goal. */
static void describe_make(Invocation command, Work *work) {
    Buffer directory = {0};
    command_directory(command, &directory);
    take_argument(&command.words);
    Text makefile = arguments_value(command.words, "-f");
    Text subject = text_base_name(text_directory(makefile));
    if (text_ends_with(makefile, "CMakeFiles/Makefile2"))
        work->kind = WORK_WRAPPER;
    if (!text_take_suffix(&subject, ".dir"))
        subject = text_equal(buffer_text(&directory), command.home)
                      ? text_of("")
                      : path_relative(buffer_text(&directory), command.home);
    while (!subject.length && command.words.length) {
        Text goal = arguments_take_operand(&command.words, "-f -C -I -j -l -o -W");
        /* Linux's makefiles pass the directory that they build as obj=DIR. */
        if (text_take_prefix(&goal, "obj=") || !text_contains(goal, "="))
            subject = goal;
    }
    buffer_printf(&work->title, "make%s%.*s", subject.length ? " " : "", TEXT_ARGS(subject));
    buffer_free(&directory);
}

static void describe_cmake(Text arguments, Work *work) {
    Text mode = take_argument(&arguments);
    Text tool = take_argument(&arguments);
    if (text_is(mode, "-E")) {
        buffer_printf(&work->title, "cmake -E %.*s", TEXT_ARGS(tool));
        if (word_is_among(tool, "cmake_link_script env chdir time __run_co_compile"))
            work->kind = WORK_WRAPPER;
        else if (word_is_among(tool, "cmake_echo_color cmake_progress_start"))
            work->kind = WORK_CHATTER;
    } else if (word_is_among(mode, "--build --install")) {
        buffer_printf(&work->title, "cmake %.*s", TEXT_ARGS(mode));
    }
}

static void describe_inline_script(Text program, Text arguments, Work *work) {
    Text script = arguments_take_operand(&arguments, "-o");
    size_t length = 0;
    script = text_trim(script);
    while (length < script.length && !strchr(" \t\n;=|&<>", script.start[length]))
        length++;
    work->kind = WORK_WRAPPER;
    bool goes_on = script.length && strpbrk(script.start, ";&|\n");
    buffer_printf(&work->title, "%.*s: %.*s%s", TEXT_ARGS(text_base_name(program)),
                  TEXT_ARGS(text_base_name(text_before(script, length))), goes_on ? " ..." : "");
}

static void describe_by_operand(Text program, Text arguments, const char *valued, Work *work) {
    Text operand = arguments_take_operand(&arguments, valued);
    /* As in "cargo +nightly build". */
    if (text_first(operand) == '+')
        operand = arguments_take_operand(&arguments, valued);
    if (operand.length)
        buffer_printf(&work->title, "%.*s %.*s", TEXT_ARGS(text_base_name(program)),
                      TEXT_ARGS(text_base_name(operand)));
}

/* A launcher is named after the command that it is given, and all that it runs is part of that. */
static void describe_launched(Invocation command, Work *work) {
    Role role = ROLE_UNKNOWN;
    while (command.words.length && (!role_is_in_toolchain(role) || role == ROLE_LAUNCHER))
        role = program_role(take_argument(&command.words));
    if (command.words.length)
        toolchain_describe(role, command, work);
    work->is_whole = work->kind != WORK_DRIVER;
}

static void describe_program(Invocation whole, Text program, Text arguments, Work *work) {
    Invocation rest = {arguments, whole.directory, whole.home};
    Role role = program_role(program);
    if (role == ROLE_LAUNCHER)
        describe_launched(rest, work);
    else if (role_is_in_toolchain(role))
        toolchain_describe(role, rest, work);
    else if (role == ROLE_MAKE)
        describe_make(whole, work);
    else if (role == ROLE_CMAKE)
        describe_cmake(arguments, work);
    else if (role == ROLE_SHELL && has_inline_script(role, arguments))
        describe_inline_script(program, arguments, work);
    else if (role == ROLE_WRAPPER)
        work->kind = WORK_WRAPPER;
    else if (role == ROLE_MULTITOOL)
        describe_by_operand(program, arguments, "-C -c -Z --config --git-dir", work);
    else if (role == ROLE_JAVA)
        describe_by_operand(
            program, arguments,
            "-cp -classpath --class-path -p --module-path --add-opens --add-exports "
            "--add-modules",
            work);
    else if (text_starts_with(text_base_name(program), "build-script-"))
        buffer_printf(&work->title, "build script %.*s",
                      TEXT_ARGS(without_cargo_hash(text_base_name(text_directory(program)))));
}

void work_describe(Invocation command, Work *work) {
    work->kind = WORK_OTHER;
    work->is_whole = false;
    buffer_clear(&work->title);
    buffer_clear(&work->source);
    Text arguments = command.words;
    Text program = take_script(&arguments);
    describe_program(command, program, arguments, work);
    if (!work->title.length && !work->source.length)
        buffer_add(&work->title, without_cargo_hash(text_base_name(program)));
}

void work_free(Work *work) {
    buffer_free(&work->title);
    buffer_free(&work->source);
}
