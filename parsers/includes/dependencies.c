#include "parsers/includes/dependencies.h"

#include "model/base/hash.h"
#include "parsers/shared/paths.h"

FileId dependencies_file(Dependencies *lists, Text directory, Text spelled) {
    IncludeGraph *graph = lists->graph;
    path_resolve(directory, spelled, &lists->path);
    Text path = buffer_text(&lists->path);
    if (!path.length || path_is_system_header(path))
        return NO_ID;
    FileId file = id_map_get(&lists->file_of_path, hash_text(path));
    if (file != NO_ID)
        return file;
    text_take_prefix(&spelled, "./");
    ARRAY_PUSH(graph->files, (GraphFile){.name = include_graph_intern(
                                             graph, text_first(spelled) == '/' ? path : spelled),
                                         .path = include_graph_intern(graph, path),
                                         .is_source = path_is_source(path)});
    id_map_set(&lists->file_of_path, hash_text(path), (FileId)graph->files.count - 1);
    return (FileId)graph->files.count - 1;
}

void dependencies_add(Dependencies *lists, FileId file) {
    uint32_t unit = (uint32_t)lists->graph->units.count;
    if (file == NO_ID || id_map_get(&lists->is_read, file) == unit)
        return;
    id_map_set(&lists->is_read, file, unit);
    ARRAY_PUSH(lists->reads, (FileRead){.file = file, .via = NO_ID});
}

void dependencies_end_unit(Dependencies *lists, CompiledUnit unit) {
    unit.reads = lists->reads.items;
    unit.read_count = (uint32_t)lists->reads.count;
    if (unit.read_count)
        include_graph_add_unit(lists->graph, unit);
    lists->reads.count = 0;
}

void dependencies_free(Dependencies *lists) {
    id_map_free(&lists->file_of_path);
    id_map_free(&lists->is_read);
    ARRAY_FREE(lists->reads);
    buffer_free(&lists->path);
}

static void end_path(Buffer *paths) {
    if (text_last(buffer_text(paths)))
        buffer_add_byte(paths, '\0');
}

/* Takes one rule. Its words go to `targets` up to the colon, and then to `paths`. */
static void take_rule(Text *rest, Buffer *targets, Buffer *paths) {
    Buffer *out = targets;
    while (rest->length && !text_take_prefix(rest, "\n")) {
        if (out == targets && text_take_prefix(rest, ":")) {
            end_path(out);
            out = paths;
        } else if (text_take_prefix(rest, "\\\n") || text_take_prefix(rest, "\\\r\n") ||
                   text_take_prefix(rest, " ") || text_take_prefix(rest, "\t") ||
                   text_take_prefix(rest, "\r")) {
            end_path(out);
        } else {
            bool is_escaped = text_starts_with(*rest, "\\ ") || text_starts_with(*rest, "\\#") ||
                              text_starts_with(*rest, "\\:") || text_starts_with(*rest, "$$");
            buffer_add_byte(out, rest->start[is_escaped]);
            *rest = text_from(*rest, 1 + (size_t)is_escaped);
        }
    }
    end_path(out);
}

static bool holds_object(Text targets) {
    while (targets.length) {
        Text target = text_take_until(&targets, '\0');
        if (text_take_object_ending(&target))
            return true;
    }
    return false;
}

bool dependencies_of_makefile(Text content, Buffer *paths) {
    Buffer targets = {0};
    buffer_clear(paths);
    while (content.length) {
        size_t length = paths->length;
        buffer_clear(&targets);
        take_rule(&content, &targets, paths);
        if (!holds_object(buffer_text(&targets)))
            buffer_truncate(paths, length);
    }
    buffer_free(&targets);
    return paths->length > 0;
}
