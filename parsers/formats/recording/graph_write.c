#include "parsers/formats/recording/graph_lines.h"

uint32_t graph_write_file(GraphWriter *out, FileId id) {
    size_t count = out->number_of_file.count;
    uint32_t number = id_map_number(&out->number_of_file, id);
    const GraphFile *file = &out->graph->files.items[id];
    if (number < count && out->is_system.items[number] && !file->is_system) {
        out->is_system.items[number] = false;
        writer_line(out->writer, "own");
        WRITE_NUMBERS(out->writer, number);
    }
    if (number < count)
        return number;
    ARRAY_PUSH(out->is_system, file->is_system);
    writer_line(out->writer, "file");
    writer_text(out->writer, include_graph_text(out->graph, file->path));
    writer_text(out->writer,
                include_graph_text(out->graph, file->name == file->path ? 0 : file->name));
    WRITE_NUMBERS(out->writer, file->digest, file->is_system);
    return number;
}

static void write_new_includes(GraphWriter *out) {
    const IncludeGraph *graph = out->graph;
    while (out->includes_written < graph->includes.count) {
        Include include = graph->includes.items[out->includes_written++];
        uint32_t from = graph_write_file(out, include.from);
        uint32_t to = graph_write_file(out, include.to);
        writer_line(out->writer, "include");
        WRITE_NUMBERS(out->writer, from, to, include.line, include.looks_unused, include.doubt);
        writer_text(out->writer, include_graph_text(graph, include.spelled));
    }
    while (out->inactive_written < graph->inactive.count) {
        writer_line(out->writer, "inactive");
        WRITE_NUMBERS(out->writer, graph->inactive.items[out->inactive_written]);
        out->inactive_written++;
    }
}

void graph_write_unit(GraphWriter *out, const CompiledUnit *unit) {
    write_new_includes(out);
    for (uint32_t i = 0; i < unit->read_count; i++)
        graph_write_file(out, unit->reads[i].file);
    for (uint32_t i = 0; i < unit->read_count; i++) {
        FileRead read = unit->reads[i];
        if (i % MOST_ITEMS_IN_LINE == 0)
            writer_line(out->writer, "reads");
        WRITE_NUMBERS(out->writer, graph_write_file(out, read.file),
                      read.via == NO_ID ? ABSENT : read.via,
                      read.is_precompiled ? ABSENT : read.parsing, read.instantiation);
    }
    for (uint32_t i = 0; i < unit->repeat_count; i++) {
        if (i % MOST_ITEMS_IN_LINE == 0)
            writer_line(out->writer, "repeats");
        WRITE_NUMBERS(out->writer, unit->repeats[i]);
    }
}

void graph_writer_free(GraphWriter *out) {
    id_map_free(&out->number_of_file);
    ARRAY_FREE(out->is_system);
}
