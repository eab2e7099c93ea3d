/* gmon.out, which holds only addresses. gprof reads it together with its program. */
#include "parsers/formats/gprof/gprof_report.h"
#include "parsers/native/elf_file.h"
#include "parsers/native/files.h"
#include "parsers/shared/tool.h"

#include <sys/stat.h>

extern const Format GPROF_FORMAT;

static Score probe_gmon(const Preview *preview) {
    /* The version that follows the cookie is 1, in either byte order. */
    Text start = text_before(preview->bytes, 8);
    return text_equal(start, (Text){"gmon\1\0\0\0", 8}) ||
                   text_equal(start, (Text){"gmon\0\0\0\1", 8})
               ? SCORE_CERTAIN
               : SCORE_NONE;
}

static void read_through_gprof(Parse *parse, const char *program, const char *data) {
    const char *gprof = text_of(getenv("GPROF")).length ? getenv("GPROF") : "gprof";
    const char *arguments[] = {gprof, "-b", program, data, NULL};
    ToolRun run;
    if (!tool_start(&run, parse,
                    (Tool){arguments, &GPROF_FORMAT, "install binutils, or set GPROF"}))
        return;
    Buffer recording = {0};
    regular_file_read(data, &recording);
    GmonPlaces *places = gmon_places_create(parse->builder, program, buffer_text(&recording));
    gprof_parse(parse, places);
    gmon_places_finish(places);
    buffer_free(&recording);
    tool_finish(&run, parse);
    if (file_is_newer(program, data))
        builder_warn(parse->builder, "The program is newer than its gmon.out. If it was rebuilt, "
                                     "the names are wrong; run it again.");
}

static void parse_gmon(Parse *parse) {
    if (!parse->path) {
        error_set(
            parse->error,
            "gprof reads gmon.out only as a plain file; save it, and name it with its program");
        return;
    }
    Buffer data = {0};
    Buffer program = {0};
    tool_operand(parse->path, &data);
    if (parse->options.program)
        tool_operand(parse->options.program, &program);
    else
        buffer_printf(&program, "%.*s/a.out", TEXT_ARGS(text_directory(buffer_text(&data))));
    if (elf_file_is_at(buffer_string(&program)))
        read_through_gprof(parse, buffer_string(&program), buffer_string(&data));
    else
        error_set(parse->error, "it holds only addresses, so the program that wrote it is needed: "
                                "proftui PROGRAM gmon.out");
    buffer_free(&program);
    buffer_free(&data);
}

const Format GMON_FORMAT = {
    .name = "gmon",
    .description = "gprof's recording, with its program; runs gprof",
    .recording = "cc -pg prog.c && ./a.out && proftui a.out gmon.out",
    .probe = probe_gmon,
    .parse = parse_gmon,
};
