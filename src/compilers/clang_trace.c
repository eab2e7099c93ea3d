#include "src/compilers/clang_trace.h"

#include "parsers/formats/recording/arguments.h"
#include "parsers/native/files.h"
#include "src/system/arguments.h"
#include "src/system/procfs.h"

#include <fcntl.h>
#include <glob.h>
#include <unistd.h>

/* Clang 9 announces its trace on the terminal, and before 16 it always goes beside the output. */
enum { FIRST_QUIET_VERSION = 10, FIRST_VERSION_WITH_PATH = 16 };

#define TRACE_OPTION "-ftime-trace"
/* In microseconds. Shorter events cost more to write than they add to the accuracy. */
#define GRANULARITY_OPTION "-ftime-trace-granularity=100"

int64_t clang_version(Text program) {
    Text suffix = text_from(program, text_find_last(program, "clang-"));
    int64_t version = 0;
    if (text_take_prefix(&suffix, "clang-") && !text_contains(suffix, "/") &&
        text_take_digits(&suffix, &version))
        return version;
    Buffer pattern = {0};
    buffer_printf(&pattern, "%.*s/../lib/clang/[0-9]*", TEXT_ARGS(text_directory(program)));
    glob_t found = {0};
    glob(buffer_string(&pattern), 0, NULL, &found);
    bool agree = true;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Text name = text_base_name(text_of(found.gl_pathv[i]));
        int64_t earlier = version;
        agree &= text_take_digits(&name, &version) && (!earlier || earlier == version);
    }
    globfree(&found);
    buffer_free(&pattern);
    return agree ? version : 0;
}

static bool is_compiler_proper(Text words) {
    take_argument(&words);
    return text_is(take_argument(&words), "-cc1");
}

/* A driver with several jobs starts a process for each. */
bool clang_compiles_itself(Text words) {
    return is_compiler_proper(words) ||
           !arguments_hold(words, "-fno-integrated-cc1 -fno-integrated-as -no-integrated-as "
                                  "-save-temps -### assembler-with-cpp -xassembler-with-cpp");
}

/* With these, the command shows in the output or on the terminal, or is run several times. */
static bool would_show_options(Text words) {
    static const char *const STARTS[] = {"-grecord-",
                                         "-frecord-",
                                         "-record-command-line",
                                         "-dwarf-debug-flags",
                                         "-gcodeview",
                                         "-fembed-bitcode",
                                         "-MJ",
                                         "-gen-cdb",
                                         "-save-temps",
                                         "--save-temps",
                                         "-gen-reproducer",
                                         "--cuda",
                                         "-fcuda",
                                         "--offload",
                                         "-fopenmp-targets",
                                         "-fsycl",
                                         "-arch"};
    bool is_driver = !is_compiler_proper(words);
    while (words.length) {
        Text word = take_argument(&words);
        if (is_driver && (text_is(word, "-v") || text_is(word, "--verbose")))
            return true;
        for (size_t i = 0; i < COUNT_OF(STARTS); i++)
            if (text_starts_with(word, STARTS[i]))
                return true;
    }
    return false;
}

/* Of several, the last counts. */
static Text output_of(Text words) {
    Text output = text_of("");
    while (words.length) {
        Text word = take_argument(&words);
        if (word_is_among(word, "-o --output"))
            output = take_argument(&words);
        else if (text_take_prefix(&word, "--output=") ||
                 (text_contains(word, ".") && !text_starts_with(word, "-object-file-name") &&
                  text_take_prefix(&word, "-o")))
            output = word;
    }
    return output;
}

/* Leaves `path` empty if the output is not a file of the build, or its name is uncertain. */
static void find_beside_output(const Compile *compile, Buffer *path) {
    Text words = buffer_text(&compile->words);
    Text output = output_of(words);
    if (!output.length && path_is_source(buffer_text(&compile->source)) &&
        !text_contains(arguments_value(words, "-x"), "header"))
        output = text_base_name(buffer_text(&compile->source));
    if (!output.length || text_is(output, "-") || text_starts_with(output, "/dev/") ||
        arguments_hold(words, "-fsyntax-only"))
        return;
    Text name = text_base_name(output);
    output.length -= text_from(name, text_find_last_byte(name, '.')).length;
    /* It stays as it is spelled, since ".." may follow a link. */
    if (text_first(output) != '/')
        buffer_printf(path, "%s/", compile->directory.bytes);
    buffer_printf(path, "%.*s.json", TEXT_ARGS(output));
}

static const char *seen_from_here(pid_t pid, Text path, Buffer *out) {
    buffer_clear(out);
    buffer_printf(out, "%s%.*s", proc_path(pid, "root").text, TEXT_ARGS(path));
    return buffer_string(out);
}

static void find_users_trace(pid_t pid, const Compile *compile, Text given, Buffer *path) {
    find_beside_output(compile, path);
    if (!given.length)
        return;
    Buffer name = {0};
    Buffer place = {0};
    buffer_printf(&name, "/%.*s", TEXT_ARGS(text_base_name(buffer_text(path))));
    path_resolve(buffer_text(&compile->directory), given, path);
    struct stat status;
    if (stat(seen_from_here(pid, buffer_text(path), &place), &status) == 0 &&
        S_ISDIR(status.st_mode))
        buffer_add(path, buffer_text(&name));
    buffer_free(&name);
    buffer_free(&place);
}

/* Makes a file from the pattern, which the compiler's user can write. */
static bool make_temporary(pid_t pid, Buffer *path) {
    Buffer place = {0};
    seen_from_here(pid, buffer_text(path), &place);
    int file = mkostemps(place.bytes, strlen(".json"), O_CLOEXEC);
    struct stat owner;
    bool is_made = file >= 0 && stat(proc_path(pid, "").text, &owner) == 0 &&
                   (owner.st_uid == geteuid() || fchown(file, owner.st_uid, owner.st_gid) == 0);
    if (file >= 0)
        close(file);
    if (file >= 0 && !is_made)
        unlink(place.bytes);
    memcpy(path->bytes, place.bytes + place.length - path->length, path->length);
    buffer_free(&place);
    return is_made;
}

/* Nothing is made in the build's tree: make would take it for a target that is up to date. */
static bool is_vacant(pid_t pid, Text path) {
    Buffer place = {0};
    struct stat status;
    bool is_so = lstat(seen_from_here(pid, path, &place), &status) != 0 &&
                 access(seen_from_here(pid, text_directory(path), &place), W_OK) == 0;
    buffer_free(&place);
    return is_so;
}

/* The build may have written a file of that name meanwhile. */
static bool is_trace(int file) {
    static const char START[] = "{\"traceEvents\":";
    char start[sizeof START] = "";
    return pread(file, start, strlen(START), 0) > 0 && strcmp(start, START) == 0;
}

static bool add_options(pid_t pid, Text words, const char *path) {
    bool is_proper = is_compiler_proper(words);
    const char *options[] = {GRANULARITY_OPTION, TRACE_OPTION};
    Buffer added = {0};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (!is_proper)
            buffer_add(&added, (Text){"-Xclang", sizeof "-Xclang"});
        buffer_add_string(&added, options[i]);
        if (i && path)
            buffer_printf(&added, "=%s", path);
        buffer_add_byte(&added, '\0');
    }
    bool is_added = arguments_insert(pid, is_proper ? 2 : 1, buffer_text(&added));
    buffer_free(&added);
    return is_added;
}

ClangTrace clang_trace_request(pid_t pid, int64_t version, const Compile *compile) {
    Text words = buffer_text(&compile->words);
    ClangTrace trace = {0};
    for (Text rest = words; rest.length;) {
        Text word = take_argument(&rest);
        if (!text_is(word, TRACE_OPTION) && !text_take_prefix(&word, TRACE_OPTION "="))
            continue;
        find_users_trace(pid, compile, text_is(word, TRACE_OPTION) ? text_of("") : word,
                         &trace.path);
        trace.is_users = true;
    }
    if (trace.is_users || version < FIRST_QUIET_VERSION || would_show_options(words))
        return trace;
    bool takes_path = version >= FIRST_VERSION_WITH_PATH;
    const char *folder = getenv("TMPDIR");
    if (takes_path)
        buffer_printf(&trace.path, "%s/proftui-XXXXXX.json",
                      text_first(text_of(folder)) == '/' ? folder : P_tmpdir);
    else
        find_beside_output(compile, &trace.path);
    trace.is_temporary = takes_path;
    if (!trace.path.length ||
        !(takes_path ? make_temporary(pid, &trace.path) : is_vacant(pid, buffer_text(&trace.path))))
        buffer_free(&trace.path);
    else if (!add_options(pid, words, takes_path ? trace.path.bytes : NULL))
        close(clang_trace_collect(pid, &trace));
    return trace;
}

int clang_trace_collect(pid_t pid, ClangTrace *trace) {
    if (!trace->path.length)
        return -1;
    Buffer place = {0};
    /* /proc/PID/root is gone once the process has been killed. */
    bool is_alive = access(proc_path(pid, "root").text, F_OK) == 0;
    const char *path =
        is_alive ? seen_from_here(pid, buffer_text(&trace->path), &place) : trace->path.bytes;
    int file = regular_file_open(path);
    if (trace->is_temporary || (!trace->is_users && is_trace(file)))
        unlink(path);
    buffer_free(&place);
    buffer_free(&trace->path);
    return file;
}
