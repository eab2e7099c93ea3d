/* Other programs that tests need. A missing one skips the test, or with CI=true fails it. */
#pragma once

#include <stdbool.h>

/* The status by which a whole test program says that it skipped. */
enum { EXIT_SKIPPED = 77 };

/* Call it before allocating anything, since a skipped test never gets to free that. */
void require_tool(const char *name);
/* For a test that can do the rest of its work without the tool. It too fails in CI. */
bool has_tool(const char *name);
/* For main(), when every test of a program needs the tool. */
void require_tool_or_exit(const char *name);
