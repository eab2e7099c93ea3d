/* The files that hold a tool's arguments, which a build deletes as soon as the tool ends. */
#pragma once

#include "model/base/buffer.h"

#include <sys/types.h>

/* Replaces `out` with the words of a process, each ending in NUL, with every @FILE replaced by what
 * it holds. False if that changes nothing. Only compilers and their kin are taken to mean that. */
bool response_files_expand(pid_t process, Text words, Buffer *out);
