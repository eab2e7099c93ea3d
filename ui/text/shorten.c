#include "ui/text/shorten.h"

#include "model/query/names.h"
#include "ui/text/display.h"

enum { MOST_SCOPES = 64 };

static void append_clipped(Text text, int width, const char *ellipsis, Buffer *out) {
    int room = width - display_width(text_of(ellipsis));
    if (display_fits(text, width) || room < 1) {
        buffer_add(out, display_clip(text, width));
    } else {
        buffer_add(out, display_clip(text, room));
        buffer_add_string(out, ellipsis);
    }
}

void shorten_end(Text text, int width, const char *ellipsis, Buffer *out) {
    buffer_clear(out);
    append_clipped(text, width, ellipsis, out);
}

static Text without_outer_directory(Text path) {
    size_t at = 1;
    while (at < path.length && path.start[at] != '/' && path.start[at] != '\\')
        at++;
    return text_from(path, at);
}

static void drop_from_start(Text text, int width, const char *ellipsis, Text (*drop)(Text),
                            Buffer *out) {
    int room = width - display_width(text_of(ellipsis));
    Text rest = text;
    for (int i = 0; i < MOST_SCOPES && !display_fits(text, width) && !display_fits(rest, room) &&
                    drop(rest).length > 1;
         i++)
        rest = drop(rest);
    buffer_clear(out);
    if (rest.length != text.length && display_fits(rest, room)) {
        buffer_add_string(out, ellipsis);
        text_take_prefix(&rest, ".");
    } else if (rest.length != text.length) {
        /* Every column is needed for the last part itself. */
        while (rest.length > 1 && strchr(":./\\#", text_first(rest)))
            rest = text_from(rest, 1);
        room = width;
    }
    append_clipped(rest, rest.length == text.length ? width : room, ellipsis, out);
}

void shorten_path(Text path, int width, const char *ellipsis, Buffer *out) {
    drop_from_start(path, width, ellipsis, without_outer_directory, out);
}

static bool try_form(Text name, bool had_arguments, int width, const char *ellipsis, Buffer *out) {
    buffer_clear(out);
    buffer_add(out, name);
    if (had_arguments)
        buffer_printf(out, "(%s)", ellipsis);
    if (!display_fits(buffer_text(out), width))
        buffer_truncate(out, name.length);
    return display_fits(buffer_text(out), width);
}

void shorten_java_package(Text name, Buffer *out) {
    Text packages = name_java_package(name);
    size_t last = text_find_last_byte(packages, '.') + 1;
    buffer_clear(out);
    for (Text outer = text_before(packages, last); outer.length;)
        buffer_printf(out, "%c.", text_first(text_take_until(&outer, '.')));
    buffer_add(out, text_from(name, packages.length ? last : 0));
}

void shorten_name(Text name, int width, const char *ellipsis, Buffer *out) {
    if (try_form(name, false, width, ellipsis, out))
        return;
    Text bare = name_bare(name);
    bool had_arguments = bare.start + bare.length < name.start + name.length;
    if (try_form(bare, had_arguments, width, ellipsis, out))
        return;
    Buffer plain = {0};
    bool templated = name_empty_templates(bare, ellipsis, &plain);
    bool is_path = !templated && text_find_byte(bare, '/') != TEXT_NOT_FOUND &&
                   display_fits(text_base_name(bare), width - 3);
    Buffer brief = {0};
    bool fits = try_form(buffer_text(&plain), had_arguments, width, ellipsis, out);
    if (!fits) {
        name_drop_inner_paths(buffer_text(&plain), &brief);
        fits = try_form(buffer_text(&brief), had_arguments, width, ellipsis, out);
    }
    if (!fits)
        drop_from_start(buffer_text(&brief), width, ellipsis,
                        is_path ? without_outer_directory : name_without_outer_scope, out);
    buffer_free(&brief);
    buffer_free(&plain);
}

Text shorten_to_whole_parts(Text parts, int width, const char *separator) {
    while (parts.length && !display_fits(parts, width))
        parts.length = text_contains(parts, separator) ? text_find_last(parts, separator) : 0;
    return parts;
}
