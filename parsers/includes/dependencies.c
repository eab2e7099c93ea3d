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

bool dependencies_of_makefile(Text content, Buffer *paths) {
    Text first_target = text_before(content, strcspn(content.start, " :\n"));
    size_t colon = text_find(content, ": ");
    buffer_clear(paths);
    if (colon == TEXT_NOT_FOUND || !text_take_object_ending(&first_target))
        return false;
    for (Text rest = text_from(content, colon + 1); rest.length && text_first(rest) != '\n';) {
        if (text_take_prefix(&rest, "\\\n") || text_take_prefix(&rest, "\\\r\n") ||
            text_take_prefix(&rest, " ") || text_take_prefix(&rest, "\t") ||
            text_take_prefix(&rest, "\r")) {
            end_path(paths);
            continue;
        }
        bool is_escaped = text_starts_with(rest, "\\ ") || text_starts_with(rest, "\\#") ||
                          text_starts_with(rest, "$$");
        buffer_add_byte(paths, rest.start[is_escaped]);
        rest = text_from(rest, 1 + (size_t)is_escaped);
    }
    end_path(paths);
    return paths->length > 0;
}
