#include "parsers/shared/tool.h"

static void read_from(Parse *parse, Input *input) {
    parse->input = input;
    lines_free(&parse->lines);
    lines_init(&parse->lines, input, (LogPrefix){0}, parse->error);
}

bool tool_start(ToolRun *run, Parse *parse, Tool tool) {
    /* How much the tool will print is unknown. */
    if (parse->progress)
        parse->progress->expected = 0;
    *run = (ToolRun){.name = tool.arguments[0], .original = parse->input};
    int failure = command_start(&run->command, tool.arguments, parse->progress, parse->error);
    if (failure)
        return error_set(parse->error, "cannot run %s: %s; %s", run->name, strerror(failure),
                         tool.if_missing);
    builder_start_over(parse->builder);
    parse_describe_as(parse, tool.format);
    symbols_free(parse->symbols);
    parse->symbols = symbols_create(parse->builder);
    parse->cut_off = false;
    read_from(parse, run->command.output);
    return true;
}

void tool_finish(ToolRun *run, Parse *parse) {
    read_from(parse, run->original);
    Buffer complaint = {0};
    bool succeeded = command_finish(&run->command, &complaint);
    const char *said = complaint.length ? buffer_string(&complaint) : NULL;
    if (!builder_profile(parse->builder)->samples.count)
        error_set(parse->error, "it printed no samples");
    Error reading = *parse->error;
    *parse->error = (Error){0};
    if (!succeeded)
        error_set(parse->error, "%s failed: %s", run->name, said ? said : "it gave no reason");
    else if (error_is_set(&reading))
        error_set(parse->error, "from %s: %s", run->name, said ? said : reading.message);
    else if (said)
        builder_note(parse->builder, "%s said: %s", run->name, said);
    buffer_free(&complaint);
}

const char *tool_operand(const char *path, Buffer *out) {
    buffer_printf(out, "%s%s", path[0] == '/' ? "" : "./", path);
    return buffer_string(out);
}
