#include "parsers/formats/recording/toolchain.h"

#include "parsers/formats/recording/arguments.h"

/* The options of GCC and clang whose value can look like a source. */
static const char VALUED[] = "-o -x -include -imacros -MF -MT -MQ -dumpbase -dumpbase-ext -dumpdir "
                             "-auxbase -main-file-name -include-pch -Xclang -Xlinker -I -D "
                             "-isystem -iquote -dependency-file";

static bool is_compiled(Text path) {
    return path_is_source(path) || path_is_header(path) ||
           word_is_among(text_from(path, text_find_last_byte(path, '.')),
                         ".s .S .sx .asm .cu .hip .ixx .cp .CPP .for .f95 .f03 .f08 .adb .go");
}

/* Returns how many there are, and leaves the first in the work. */
static size_t find_sources(Invocation command, Work *work) {
    size_t count = 0;
    Text last = text_of("");
    for (Text rest = command.words, operand;
         (operand = arguments_take_operand(&rest, VALUED)).length; last = operand)
        if (is_compiled(operand) && !count++)
            path_resolve(command.directory, operand, &work->source);
    /* With its language named, a source can have any name. */
    if (count || !last.length || text_is(last, "/dev/null") ||
        !arguments_hold(command.words, "-x") || !arguments_hold(command.words, "-c -S") ||
        arguments_hold(command.words, "-"))
        return count;
    path_resolve(command.directory, last, &work->source);
    return 1;
}

Text without_cargo_hash(Text name) {
    enum { HASH_DIGITS = 16 };
    Text hash = text_from(name, text_find_last_byte(name, '-'));
    bool is_hashed =
        hash.length == HASH_DIGITS + 1 && text_to_hex(text_from(hash, 1), &(uint64_t){0});
    return is_hashed ? text_before(name, name.length - hash.length) : name;
}

static void name_by_output(Invocation command, Work *work, WorkKind kind, const char *verb,
                           Text output) {
    work->kind = kind;
    Text name = text_base_name(output);
    size_t dot = text_find_byte(name, '.');
    Text stem = without_cargo_hash(text_before(name, dot));
    Text ending = text_from(name, dot);
    buffer_printf(&work->title, "%s %.*s%.*s", verb, TEXT_ARGS(stem), TEXT_ARGS(ending));
    buffer_clear(&work->source);
    /* Cargo's paths are full of hashes too. */
    if (stem.length + ending.length == name.length)
        path_resolve(command.directory, output, &work->source);
}

/* `work->source` must already be set, if the command has a source. */
static void describe_compiler(Invocation command, bool only_preprocesses, Work *work) {
    if (!work->source.length)
        return;
    only_preprocesses |= arguments_hold(command.words, "-E -M -MM");
    work->kind = only_preprocesses ? WORK_PREPROCESS : WORK_COMPILE;
    buffer_add_string(&work->title, only_preprocesses ? "preprocess " : "");
}

static void describe_driver(Invocation command, Work *work) {
    size_t sources = find_sources(command, work);
    Text output = arguments_value(command.words, "-o");
    bool links = !arguments_hold(command.words, "-c -S -E -M -MM -fsyntax-only --precompile -cc1 "
                                                "-cc1as -fc1") &&
                 !text_ends_with(output, ".gch") && !text_ends_with(output, ".pch") &&
                 !path_is_header(buffer_text(&work->source));
    if (!links && sources <= 1) {
        describe_compiler(command, false, work);
        if (sources && arguments_hold(command.words, "-cc1as"))
            work->kind = WORK_ASSEMBLE;
        return;
    }
    work->is_whole = !sources;
    if (!links) {
        work->kind = WORK_DRIVER;
        buffer_clear(&work->source);
        buffer_printf(&work->title, "compile %zu sources", sources);
    } else if (output.length || arguments_take_operand(&command.words, VALUED).length) {
        name_by_output(command, work, sources ? WORK_DRIVER : WORK_LINK, sources ? "build" : "link",
                       output.length ? output : text_of("a.out"));
    }
}

static void describe_linker(Invocation command, Work *work) {
    Text output = arguments_value(command.words, "-o");
    if (output.length || arguments_take_operand(&command.words, "-m").length)
        name_by_output(command, work, WORK_LINK, "link", output.length ? output : text_of("a.out"));
}

/* Unless it is ranlib, letters such as "rcs" come first and say whether it writes the archive. */
static void describe_archiver(Invocation command, Work *work) {
    Text first = text_of(command.words.length ? command.words.start : NULL);
    if (!text_contains(first, ".") && text_first(first) != '-' && !strpbrk(first.start, "rqs"))
        return;
    while (command.words.length && !work->title.length) {
        Text operand = arguments_take_operand(&command.words, "--plugin");
        if (text_contains(operand, "."))
            name_by_output(command, work, WORK_ARCHIVE, "archive", operand);
    }
}

static void describe_rustc(Invocation command, Work *work) {
    Text name = arguments_value(command.words, "--crate-name");
    for (Text rest = command.words; rest.length && !name.length;) {
        Text operand = text_base_name(arguments_take_operand(&rest, ""));
        if (text_take_suffix(&operand, ".rs"))
            name = operand;
    }
    /* Cargo asks about the target with a crate of this name. */
    if (!name.length || text_is(name, "___"))
        return;
    const char *part = arguments_hold(command.words, "--test") ? " (tests)" : "";
    if (text_starts_with(name, "build_script_")) {
        name = without_cargo_hash(text_base_name(arguments_value(command.words, "--out-dir")));
        part = " (build script)";
    }
    work->kind = WORK_COMPILE;
    work->is_whole = false; /* its link is a step */
    buffer_printf(&work->title, "crate %.*s%s", TEXT_ARGS(name), part);
}

/* Several sources go by the directory that holds them all. */
static void describe_javac(Invocation command, Work *work) {
    Buffer path = {0};
    while (command.words.length) {
        Text word = take_argument(&command.words);
        if (!text_ends_with(word, ".java"))
            continue;
        path_resolve(command.directory, word, work->kind ? &path : &work->source);
        while (work->kind && work->source.length > 1 &&
               !path_is_within(buffer_text(&path), buffer_text(&work->source)))
            buffer_truncate(&work->source, text_directory(buffer_text(&work->source)).length);
        work->kind = WORK_COMPILE;
    }
    buffer_add_string(&work->title, path.length ? "javac " : "");
    buffer_free(&path);
}

static void describe_go_compiler(Invocation command, Work *work) {
    Text package = arguments_value(command.words, "-p");
    if (!package.length)
        return;
    work->kind = WORK_COMPILE;
    buffer_printf(&work->title, "package %.*s", TEXT_ARGS(package));
}

void toolchain_describe(Role role, Invocation command, Work *work) {
    work->is_whole = true;
    switch (role) {
    case ROLE_DRIVER:
        describe_driver(command, work);
        break;
    case ROLE_PREPROCESSOR:
    case ROLE_COMPILER:
        find_sources(command, work);
        describe_compiler(command, role == ROLE_PREPROCESSOR, work);
        break;
    case ROLE_ASSEMBLER:
        work->kind = find_sources(command, work) ? WORK_ASSEMBLE : WORK_OTHER;
        break;
    case ROLE_ARCHIVER:
        describe_archiver(command, work);
        break;
    case ROLE_RUSTC:
        describe_rustc(command, work);
        break;
    case ROLE_JAVAC:
        describe_javac(command, work);
        break;
    case ROLE_GO_COMPILER:
        describe_go_compiler(command, work);
        break;
    default:
        describe_linker(command, work);
    }
}
