#include "parsers/shared/paths.h"

#include "model/base/memory.h"

bool path_is_source(Text path) {
    static const char *const SUFFIXES[] = {".c", ".cc",  ".cpp", ".cxx", ".c++",
                                           ".C", ".i",   ".ii",  ".m",   ".mm",
                                           ".f", ".f90", ".F",   ".F90", ".cppm"};
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++)
        if (text_ends_with(path, SUFFIXES[i]))
            return true;
    return false;
}

bool path_is_header(Text path) {
    return text_ends_with(path, ".h") || text_ends_with(path, ".hh") ||
           text_ends_with(path, ".hpp") || text_ends_with(path, ".hxx");
}

/* Whether the path, from the start of one of its directories, looks like a toolchain's. */
static bool enters_toolchain(Text rest) {
    static const char *const STARTS[] = {
        "usr/include/",     "include/c++/",
        "lib/clang/",       "lib64/clang/",
        "lib/gcc/",         "sysroot/",
        "toolchains/llvm/", "Contents/Developer/",
        "Windows Kits/",    "Microsoft Visual Studio",
        "VC/Tools/",        "msys64/",
    };
    for (size_t i = 0; i < COUNT_OF(STARTS); i++)
        if (text_first(rest) == STARTS[i][0] && text_starts_with(rest, STARTS[i]))
            return true;
    return false;
}

bool path_is_system_header(Text path) {
    static const char *const ROOTS[] = {
        "/usr/include/",  "/usr/lib/", "/usr/lib64/",      "/usr/local/include/", "/usr/local/lib/",
        "/opt/homebrew/", "/opt/rh/",  "/System/Library/", "/Library/Developer/",
    };
    for (size_t i = 0; i < COUNT_OF(ROOTS); i++)
        if (text_starts_with(path, ROOTS[i]))
            return true;
    while (path.length) {
        Text directory = text_take_until(&path, '/');
        if (text_ends_with(directory, ".sdk") || text_ends_with(directory, ".xctoolchain") ||
            text_ends_with(directory, "-mingw32") || enters_toolchain(path))
            return true;
    }
    return false;
}

static void add_components(Text path, Buffer *out) {
    while (path.length) {
        Text component = text_take_until(&path, '/');
        size_t slash = text_find_last_byte(buffer_text(out), '/');
        if (text_is(component, "..")) {
            buffer_truncate(out, slash == TEXT_NOT_FOUND ? 0 : slash);
        } else if (component.length && !text_is(component, ".")) {
            buffer_add_byte(out, '/');
            buffer_add(out, component);
        }
    }
}

void path_resolve(Text directory, Text path, Buffer *out) {
    buffer_clear(out);
    if (text_first(path) != '/' && !directory.length) {
        buffer_add(out, path);
        return;
    }
    if (text_first(path) != '/')
        add_components(directory, out);
    add_components(path, out);
    if (!out->length)
        buffer_add_byte(out, '/');
}

bool path_is_within(Text path, Text directory) {
    return directory.length > 1 && text_equal(text_before(path, directory.length), directory) &&
           text_first(text_from(path, directory.length)) == '/';
}

Text path_relative(Text path, Text directory) {
    return path_is_within(path, directory) ? text_from(path, directory.length + 1) : path;
}
