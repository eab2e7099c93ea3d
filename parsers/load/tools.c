#include "parsers/load/tools.h"

#include "parsers/load/read.h"
#include "parsers/shared/command.h"

#include <sys/stat.h>

typedef struct {
    const char *const *arguments;
    const char *format;
    const char *if_missing; /* what to do when the tool is not installed */
} Tool;

static void add_note(Profile *profile, Text note) {
    StringId id = string_pool_intern(&profile->strings, note);
    ARRAY_PUSH(profile->notes, id);
}

static Profile *read_tool(Tool tool, const LoadOptions *options, Error *error) {
    /* How much the tool will print is unknown. */
    if (options->progress)
        options->progress->expected = 0;
    Error reading = {0};
    Command command;
    int failure = command_start(&command, tool.arguments, options->progress, &reading);
    if (failure) {
        error_set(error, "cannot run %s: %s; %s", tool.arguments[0], strerror(failure),
                  tool.if_missing);
        return NULL;
    }
    Profile *profile = read_profile(command.output, format_named(tool.format), &reading);
    Buffer complaint = {0};
    if (!command_finish(&command, &complaint)) {
        error_set(error, "%s failed: %s", tool.arguments[0],
                  complaint.length ? buffer_string(&complaint) : "it gave no reason");
        profile_free(profile);
        profile = NULL;
    } else if (!profile) {
        error_set(error, "from %s: %s", tool.arguments[0],
                  complaint.length ? buffer_string(&complaint) : reading.message);
    } else if (complaint.length) {
        Buffer note = {0};
        buffer_printf(&note, "%s said: %s", tool.arguments[0], buffer_string(&complaint));
        add_note(profile, buffer_text(&note));
        buffer_free(&note);
    }
    buffer_free(&complaint);
    return profile;
}

/* A path that no tool can take for an option, or for binutils' @file. */
static const char *as_operand(const char *path, Buffer *out) {
    buffer_printf(out, "%s%s", path[0] == '/' ? "" : "./", path);
    return buffer_string(out);
}

Profile *load_through_perf(const char *path, const char *undecoded, const LoadOptions *options,
                           Error *error) {
    Buffer input = {0};
    Buffer text = {0};
    const char *arguments[16] = {"perf", "script", "--no-inline", "--input",
                                 as_operand(path, &input)};
    size_t count = 5;
    if (options->resolving.symfs) {
        arguments[count++] = "--symfs";
        arguments[count++] = options->resolving.symfs;
    }
    if (options->resolving.source_lines) {
        arguments[count++] = "--fields=+srcline";
        arguments[count++] = "--full-source-path";
    }
    /* Left alone, perf script would print every branch of a hardware trace. */
    if (strstr(undecoded, "trace"))
        arguments[count] = "--itrace=i100usg";
    buffer_printf(&text,
                  "only perf decodes %s, so run 'perf script -i FILE > script.txt' where it is "
                  "installed, and open that",
                  undecoded);
    Profile *profile =
        read_tool((Tool){arguments, "perf-script", buffer_string(&text)}, options, error);
    if (profile) {
        buffer_clear(&text);
        buffer_printf(&text, "Read through perf script, since only perf decodes %s.", undecoded);
        add_note(profile, buffer_text(&text));
        profile->lines_deferred = !options->resolving.source_lines;
    }
    buffer_free(&text);
    buffer_free(&input);
    return profile;
}

bool is_perf_directory(const char *path) {
    Buffer header = {0};
    buffer_printf(&header, "%s/data", path);
    bool is_recording = load_file_starts_with(buffer_string(&header), "PERFILE2");
    buffer_free(&header);
    return is_recording;
}

static Score probe_gmon(const Preview *preview) {
    /* The version that follows the cookie is 1, in either byte order. */
    Text start = text_before(preview->bytes, 8);
    return text_equal(start, (Text){"gmon\1\0\0\0", 8}) ||
                   text_equal(start, (Text){"gmon\0\0\0\1", 8})
               ? SCORE_CERTAIN
               : SCORE_NONE;
}

static void refuse_gmon(Parse *parse) {
    error_set(parse->error,
              "gprof reads gmon.out only as a plain file; save it, and name it with its program");
}

const Format GMON_FORMAT = {
    .name = "gmon",
    .description = "gprof's recording, with its program; runs gprof",
    .recording = "cc -pg prog.c && ./a.out && proftui a.out gmon.out",
    .probe = probe_gmon,
    .parse = refuse_gmon,
};

static bool is_newer(const char *path, const char *than) {
    struct stat first;
    struct stat second;
    return stat(path, &first) == 0 && stat(than, &second) == 0 && first.st_mtime > second.st_mtime;
}

Profile *load_through_gprof(const char *path, const LoadOptions *options, Error *error) {
    Buffer data = {0};
    Buffer program = {0};
    as_operand(path, &data);
    if (options->program)
        as_operand(options->program, &program);
    else
        buffer_printf(&program, "%.*s/a.out", TEXT_ARGS(text_directory(buffer_text(&data))));
    const char *gprof = text_of(getenv("GPROF")).length ? getenv("GPROF") : "gprof";
    const char *arguments[] = {gprof, "-b", buffer_string(&program), buffer_string(&data), NULL};
    Profile *profile = NULL;
    if (load_is_program(buffer_string(&program)))
        profile =
            read_tool((Tool){arguments, "gprof", "install binutils, or set GPROF"}, options, error);
    else
        error_set(error, "it holds only addresses, so the program that wrote it is needed: proftui "
                         "PROGRAM gmon.out");
    if (profile && is_newer(buffer_string(&program), path))
        add_note(
            profile,
            text_of(
                "The program is newer than its gmon.out. If it was rebuilt, the names are wrong."));
    buffer_free(&program);
    buffer_free(&data);
    return profile;
}
