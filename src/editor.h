#pragma once

#include "model/base/error.h"

/* Runs $VISUAL, $EDITOR or vi on the terminal, without a shell, and waits for it.
 * `path` must be absolute, so that it cannot pass for an option. */
bool editor_run(const char *path, uint32_t line, int terminal, Error *error);
