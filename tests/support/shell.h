/* Shell scripts around the program, each in an empty directory of its own. */
#pragma once

#include "tests/support/process.h"

/* `proftui` is on PATH, and $FIXTURES is the directory that tests run in. The result lasts until
 * the next call. */
const Process *shell_run(const char *script);
/* The same for a script that must succeed. Returns what it printed. */
const char *shell_output(const char *script);
/* A file in the directory of the last script. The path lasts until the next call. */
const char *shell_path(const char *name);
