#include "parsers/native/package.h"

#include "parsers/native/files.h"

#include <glob.h>

/* dpkg keeps the paths of each package in NAME.list or NAME:ARCHITECTURE.list. */
static bool find_debian_package(Text path, Buffer *name) {
    /* Packages may list /lib, which is a link to /usr/lib. */
    Buffer lines[2] = {0};
    buffer_printf(&lines[0], "\n%.*s\n", TEXT_ARGS(path));
    text_take_prefix(&path, "/usr");
    buffer_printf(&lines[1], "\n%.*s\n", TEXT_ARGS(path));
    glob_t lists = {0};
    glob("/var/lib/dpkg/info/*.list", GLOB_NOSORT, NULL, &lists);
    Buffer content = {0};
    for (size_t i = 0; !name->length && i < lists.gl_pathc; i++) {
        regular_file_read(lists.gl_pathv[i], &content);
        Text file = text_base_name(text_of(lists.gl_pathv[i]));
        text_take_suffix(&file, ".list");
        if (strstr(buffer_string(&content), lines[0].bytes) ||
            strstr(buffer_string(&content), lines[1].bytes))
            buffer_add(name, text_take_until(&file, ':'));
    }
    globfree(&lists);
    buffer_free(&content);
    buffer_free(&lines[0]);
    buffer_free(&lines[1]);
    return name->length > 0;
}

static bool is_of_distribution(Text path) {
    return (text_starts_with(path, "/usr/") && !text_starts_with(path, "/usr/local/")) ||
           text_starts_with(path, "/lib") || text_starts_with(path, "/bin/");
}

void package_advise_on_symbols(Text path, Buffer *out) {
    if (!is_of_distribution(path)) {
        buffer_add_string(out, "profile an unstripped build, or install the debug symbols.");
        return;
    }
    Buffer name = {0};
    if (find_debian_package(path, &name))
        buffer_printf(out, "install %s-%s, or ", name.bytes,
                      strcmp(name.bytes, "libc6") == 0 ? "dbg" : "dbgsym");
    buffer_printf(out, "run debuginfod-find debuginfo on %.*s.", TEXT_ARGS(text_base_name(path)));
    buffer_free(&name);
}
