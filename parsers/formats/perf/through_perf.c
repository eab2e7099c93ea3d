#include "parsers/formats/perf/through_perf.h"

#include "parsers/formats/perf/review.h"
#include "parsers/formats/perf/script.h"
#include "parsers/shared/tool.h"

/* If this fails, so will perf script, which then says why. */
static void list_build_ids(const char *recording, Buffer *listing) {
    const char *arguments[] = {"perf", "buildid-list", "--input", recording, NULL};
    Error ignored = {0};
    Command command;
    if (command_start(&command, arguments, NULL, &ignored) != 0)
        return;
    for (Text bytes; (bytes = input_peek(command.output, 1)).length;) {
        buffer_add(listing, bytes);
        input_skip(command.output, bytes.length);
    }
    Buffer complaint = {0};
    command_finish(&command, &complaint);
    buffer_free(&complaint);
}

static void read_script(Parse *parse, const char *recording, const char *undecoded) {
    Buffer build_ids = {0};
    list_build_ids(recording, &build_ids);
    /* With DWARF and LBR, a caller's address is inside its call instruction: perf's unwinder steps
     * back from the return address, and LBR records the call itself. */
    ScriptAddresses addresses = {.parse = parse,
                                 .build_ids = buffer_text(&build_ids),
                                 .are_of_calls =
                                     strstr(undecoded, "DWARF") || strstr(undecoded, "LBR")};
    script_read(parse, &addresses);
    script_addresses_free(&addresses);
    buffer_free(&build_ids);
}

void read_through_perf(Parse *parse, const char *undecoded) {
    /* perf opens the file itself, in either byte order. It cannot read gzip, or a pipe that we have
     * already read from. */
    if (!parse->path) {
        error_set(parse->error, "only perf itself decodes %s; open the output of perf script",
                  undecoded);
        return;
    }
    Buffer recording = {0};
    const char *arguments[16] = {"perf",
                                 "script",
                                 "--no-inline",
                                 "--input",
                                 tool_operand(parse->path, &recording),
                                 "--ns",
                                 "--fields=+pid",
                                 "--show-lost-events"};
    size_t count = 8;
    if (parse->options.symfs) {
        arguments[count++] = "--symfs";
        arguments[count++] = parse->options.symfs;
    }
    /* Left alone, perf script would print every branch of a hardware trace. */
    if (strstr(undecoded, "trace"))
        arguments[count] = "--itrace=i100usg";
    Buffer advice = {0};
    buffer_printf(&advice,
                  "only perf decodes %s, so run 'perf script -i FILE > script.txt' where it is "
                  "installed, and open that",
                  undecoded);
    ToolRun run;
    if (tool_start(&run, parse, (Tool){arguments, &PERF_SCRIPT_FORMAT, buffer_string(&advice)})) {
        read_script(parse, buffer_string(&recording), undecoded);
        perf_review_samples(parse->builder, (PerfReading){0});
        tool_finish(&run, parse);
        builder_note(parse->builder, "Read through perf script, since only perf decodes %s.",
                     undecoded);
    }
    buffer_free(&advice);
    buffer_free(&recording);
}
