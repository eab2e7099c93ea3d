/* What the lines of a build log say, around GCC's tables. */
#pragma once

#include "model/base/text.h"

typedef enum {
    LOG_OTHER,
    LOG_DESCRIPTION, /* of a compile, naming its object; its command may follow */
    LOG_COMMAND,
    LOG_LINK, /* link-time optimisation prints tables too */
    LOG_END,  /* of a target or a directory */
    LOG_FAILURE,
} LogLineKind;

typedef struct {
    LogLineKind kind;
    Text name, output;
    size_t compiles;
    bool has_progress, is_midway;
    bool from_ninja; /* ninja buffers a command's output, and prints it under that command's line */
    bool reports;    /* a command asks for a table, or may do so in a response file */
    bool is_scan;    /* it only looks for the modules that the source imports */
    bool is_c;
} LogLine;

LogLine gcc_read_log_line(Text line);
