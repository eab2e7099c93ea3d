#include "tests/support/tools.h"

#include "model/base/text.h"
#include "tests/support/testing.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool is_on_path(const char *name) {
    for (Text rest = text_of(getenv("PATH")); rest.length;) {
        Text directory = text_take_until(&rest, ':');
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s/%s", TEXT_ARGS(directory), name);
        if (access(path, X_OK) == 0)
            return true;
    }
    fprintf(stderr, "%s is not installed; see scripts/dependencies\n", name);
    return false;
}

static bool is_ci(void) {
    return text_is(text_of(getenv("CI")), "true");
}

bool has_tool(const char *name) {
    bool found = is_on_path(name);
    if (!found && is_ci())
        fail_msg("CI must not skip a test for want of %s", name);
    return found;
}

void require_tool(const char *name) {
    if (!has_tool(name))
        skip();
}

void require_tool_or_exit(const char *name) {
    if (!is_on_path(name))
        exit(is_ci() ? EXIT_FAILURE : EXIT_SKIPPED);
}
