#include "src/compilers/estimate.h"

#include "src/compilers/events.h"

void estimate_by_bytes(Compile *compile, SourceFiles *files, FileRead *reads, size_t count) {
    const IncludeGraph *graph = files->graph;
    int64_t front_end = compile->cpu - MAX(compile->back_end_cpu, 0);
    int64_t bytes = 0;
    for (size_t i = 0; i < count; i++)
        bytes += reads[i].is_precompiled ? 0 : source_files_content(files, reads[i].file).size;
    Events events;
    events_begin(&events, buffer_text(&compile->directory));
    if (compile->back_end_cpu == ABSENT)
        events.front_end = events_nest(
            &events, ROOT_STACK, (CompilerEvent){"ExecuteCompiler", .flags = FUNCTION_CONTAINER});
    else
        events_charge(&events, events.back_end, compile->back_end_cpu);
    events_charge(&events, events.front_end, bytes ? 0 : front_end);
    IdMap stack_of_file = {0};
    for (FileRead *read = reads; bytes && read < reads + count; read++) {
        if (read->is_precompiled)
            continue;
        Text path = include_graph_text(graph, graph->files.items[read->file].path);
        StackId stack = read->via == NO_ID
                            ? events.front_end
                            : id_map_get(&stack_of_file, graph->includes.items[read->via].from);
        if (read != reads)
            stack = events_include(&events, stack, path, 0, false);
        id_map_set(&stack_of_file, read->file, stack);
        int64_t cost = amount_share(front_end, source_files_content(files, read->file).size, bytes);
        read->parsing = (uint32_t)MIN(cost / 1000, (int64_t)UINT32_MAX);
        events_charge(
            &events, events_nest(&events, stack, (CompilerEvent){PHASE_PARSE, .file = path}), cost);
    }
    id_map_free(&stack_of_file);
    compile->profile = events_finish(&events);
}
