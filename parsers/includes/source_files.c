#include "parsers/includes/source_files.h"

#include "model/base/hash.h"
#include "parsers/includes/usage.h"
#include "parsers/native/files.h"
#include "parsers/shared/paths.h"

/* A path that was looked for, and is not there. */
#define MISSING (NO_ID - 1)

int64_t source_digest(Text content) {
    return (int64_t)(hash_text(content) >> 4) + 1;
}

static FileId add_file(SourceFiles *files, const struct stat *status) {
    IncludeGraph *graph = files->graph;
    Text path = buffer_text(&files->path);
    StringId id = include_graph_intern(graph, path);
    ARRAY_PUSH(graph->files, (GraphFile){.name = id,
                                         .path = id,
                                         .is_system = path_is_system_header(path),
                                         .is_source = path_is_source(path)});
    ARRAY_FILL_TO(files->contents, graph->files.count, (FileContent){0});
    ARRAY_LAST(files->contents).size = status->st_size;
    return (FileId)graph->files.count - 1;
}

/* After a link, ".." may lead elsewhere than its spelling says. Leaves the result in `path`. */
static void find_plain_path(SourceFiles *files, Text directory, Text path,
                            const struct stat *status) {
    path_resolve(directory, path, &files->path);
    struct stat plain;
    if (!text_contains(buffer_text(&files->spelled), "/../") ||
        (stat(buffer_string(&files->path), &plain) == 0 &&
         file_version(&plain) == file_version(status)))
        return;
    char *real = realpath(buffer_string(&files->spelled), NULL);
    if (real) {
        buffer_clear(&files->path);
        buffer_add_string(&files->path, real);
    }
    free(real);
}

static FileId look_for(SourceFiles *files, Text directory, Text path) {
    struct stat status;
    buffer_clear(&files->spelled);
    if (text_first(path) != '/')
        buffer_printf(&files->spelled, "%.*s/", TEXT_ARGS(directory));
    buffer_add(&files->spelled, path);
    if (stat(buffer_string(&files->spelled), &status) != 0 || !S_ISREG(status.st_mode))
        return MISSING;
    uint64_t version = file_version(&status);
    if (id_map_get(&files->of_version, version) == NO_ID) {
        find_plain_path(files, directory, path, &status);
        id_map_set(&files->of_version, version, add_file(files, &status));
    }
    return id_map_get(&files->of_version, version);
}

FileId source_files_find(SourceFiles *files, Text directory, Text path, bool afresh) {
    uint64_t key = hash_pair(text_first(path) == '/' ? 0 : hash_text(directory), hash_text(path));
    FileId file = id_map_get(&files->of_path, key);
    bool is_settled = file < MISSING && files->graph->files.items[file].is_system;
    if (file == NO_ID || (afresh && files->may_change && !is_settled)) {
        file = look_for(files, directory, path);
        id_map_set(&files->of_path, key, file);
    }
    return file == MISSING ? NO_ID : file;
}

FileId source_files_enter(SourceFiles *files, Text directory, Text path) {
    FileId file = source_files_find(files, directory, path, false);
    if (file != NO_ID)
        return file;
    path_resolve(directory, path, &files->path);
    uint64_t version = hash_text(buffer_text(&files->path));
    if (id_map_get(&files->of_version, version) == NO_ID)
        id_map_set(&files->of_version, version, add_file(files, &(struct stat){0}));
    return id_map_get(&files->of_version, version);
}

static void read_content(SourceFiles *files, GraphFile *file, FileContent *content) {
    Text path = include_graph_text(files->graph, file->path);
    content->is_read = true;
    /* Files under /proc have no size, and some have no end. */
    if (!content->size || content->size > LARGEST_SCANNED ||
        !regular_file_read(path.start, &files->bytes))
        return;
    file->digest = source_digest(buffer_text(&files->bytes));
    buffer_clear(&files->code);
    Directives found = directives_find(buffer_text(&files->bytes),
                                       file->is_system ? NULL : &files->code, &files->macros);
    Text code = buffer_text(&files->code);
    IncludeLine *lines = ARENA_NEW(&files->arena, IncludeLine, found.count);
    for (size_t i = 0; i < found.count; i++) {
        Directive directive = found.items[i];
        directive.whole = (Text){0};
        directive.spelled.start = arena_copy(&files->arena, directive.spelled);
        lines[i] = (IncludeLine){directive,
                                 !directive.is_wanted &&
                                     header_looks_unused(directive_header(&directive), path, code)};
        if (lines[i].looks_unused && !content->mentioned.count)
            content->mentioned = vocabulary_mentioned(code, &files->arena);
    }
    if (!file->is_source)
        content->declared = vocabulary_declared(code, &files->arena);
    content->lines = lines;
    content->line_count = found.count;
    ARRAY_FREE(found);
}

FileContent source_files_content(SourceFiles *files, FileId file) {
    FileContent *content = &files->contents.items[file];
    if (!content->is_read)
        read_content(files, &files->graph->files.items[file], content);
    return *content;
}

void source_files_free(SourceFiles *files) {
    ARRAY_FREE(files->contents);
    id_map_free(&files->of_path);
    id_map_free(&files->of_version);
    id_map_free(&files->macros);
    buffer_free(&files->spelled);
    buffer_free(&files->path);
    buffer_free(&files->bytes);
    buffer_free(&files->code);
    arena_free(&files->arena);
}
