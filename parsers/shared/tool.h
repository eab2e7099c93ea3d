/* Lets a parser read what a profiler's own tool prints, in place of an input that only that tool
 * can decode. */
#pragma once

#include "parsers/shared/command.h"
#include "parsers/shared/format.h"

typedef struct {
    const char *const *arguments; /* they end in NULL */
    const Format *format;         /* of what it prints */
    const char *if_missing;       /* what to do when it is not installed */
} Tool;

typedef struct {
    Command command;
    const char *name;
    Input *original;
} ToolRun;

/* Drops what was built so far. On success, parse the tool's output and then call tool_finish. */
bool tool_start(ToolRun *run, Parse *parse, Tool tool);
/* If the tool failed, its error replaces the parser's. */
void tool_finish(ToolRun *run, Parse *parse);

/* Appends a path that no tool can take for an option, or for binutils' @file, and returns `out`. */
const char *tool_operand(const char *path, Buffer *out);
