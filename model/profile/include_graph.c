#include "model/profile/include_graph.h"

StringId include_graph_intern(IncludeGraph *graph, Text text) {
    if (!graph->strings.texts.count)
        string_pool_init(&graph->strings);
    return string_pool_intern(&graph->strings, text);
}

/* `files` and `includes` are offsets to add to the ids in the copy. */
static void add_copy(IncludeGraph *graph, CompiledUnit unit, FileId files, IncludeId includes) {
    FileRead *reads = ARENA_NEW(&graph->arena, FileRead, unit.read_count);
    IncludeId *repeats = ARENA_NEW(&graph->arena, IncludeId, unit.repeat_count);
    for (uint32_t i = 0; i < unit.read_count; i++) {
        reads[i] = unit.reads[i];
        reads[i].file += files;
        reads[i].via += reads[i].via == NO_ID ? 0 : includes;
    }
    for (uint32_t i = 0; i < unit.repeat_count; i++)
        repeats[i] = unit.repeats[i] + includes;
    unit.reads = reads;
    unit.repeats = repeats;
    ARRAY_PUSH(graph->units, unit);
}

void include_graph_add_unit(IncludeGraph *graph, CompiledUnit unit) {
    add_copy(graph, unit, 0, 0);
}

static void carry_over(IncludeGraph *whole, const IncludeGraph *part, StringId *id) {
    *id = include_graph_intern(whole, include_graph_text(part, *id));
}

void include_graph_merge(IncludeGraph *whole, const IncludeGraph *part, const uint32_t *tasks) {
    FileId files = (FileId)whole->files.count;
    IncludeId includes = (IncludeId)whole->includes.count;
    if (!whole->base && part->base)
        whole->base = include_graph_intern(whole, include_graph_text(part, part->base));
    ARRAY_EACH (file, part->files) {
        ARRAY_PUSH(whole->files, *file);
        carry_over(whole, part, &ARRAY_LAST(whole->files).name);
        carry_over(whole, part, &ARRAY_LAST(whole->files).path);
    }
    ARRAY_EACH (original, part->includes) {
        Include include = *original;
        include.from += files;
        include.to += files;
        carry_over(whole, part, &include.spelled);
        ARRAY_PUSH(whole->includes, include);
    }
    ARRAY_EACH (id, part->inactive)
        ARRAY_PUSH(whole->inactive, *id + includes);
    ARRAY_EACH (original, part->units) {
        CompiledUnit unit = *original;
        unit.task = tasks[unit.task];
        unit.step = tasks[unit.step];
        carry_over(whole, part, &unit.program);
        carry_over(whole, part, &unit.seal);
        add_copy(whole, unit, files, includes);
    }
}

void include_graph_free(IncludeGraph *graph) {
    string_pool_free(&graph->strings);
    ARRAY_FREE(graph->files);
    ARRAY_FREE(graph->includes);
    ARRAY_FREE(graph->inactive);
    ARRAY_FREE(graph->units);
    arena_free(&graph->arena);
}
