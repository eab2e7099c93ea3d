/* Gives a program more arguments than it was run with. */
#pragma once

#include "model/base/text.h"

#include <sys/types.h>

/* The process must be traced, and stopped at its exec. `words`, each of which ends in NUL, go after
 * its first `position` arguments. On failure, as on any machine but x86-64, nothing changes. */
bool arguments_insert(pid_t pid, size_t position, Text words);
