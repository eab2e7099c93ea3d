/* The files that hold a tool's arguments, which a build deletes as soon as the tool ends. */
#pragma once

#include "model/base/buffer.h"

#include <sys/types.h>

/* Sets `out` to the process's arguments, each ending in NUL, with every @FILE replaced by its
 * content. False if that changes nothing. @FILE is expanded only for compilers and similar
 * tools. */
bool response_files_expand(pid_t process, Text words, Buffer *out);
