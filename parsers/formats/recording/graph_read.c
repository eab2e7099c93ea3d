/* The model relies on what is checked here: a unit reads a file once, and each of its lines leads
 * between files that it has read. */
#include "parsers/formats/recording/graph_lines.h"

#include "parsers/shared/paths.h"

static void read_base(GraphReader *reader, LineFields *line) {
    reader->graph->base = include_graph_intern(reader->graph, field_text(line));
}

static void read_file(GraphReader *reader, LineFields *line) {
    IncludeGraph *graph = reader->graph;
    GraphFile file = {.path = include_graph_intern(graph, field_text(line))};
    file.name = include_graph_intern(graph, field_text(line));
    file.name = file.name ? file.name : file.path;
    file.digest = field_below(line, LARGEST_FIELD);
    file.is_system = field_below(line, 2);
    file.is_source = path_is_source(include_graph_text(graph, file.path));
    line->is_bad |= !file.path;
    if (line->is_bad)
        return;
    ARRAY_PUSH(graph->files, file);
    ARRAY_PUSH(reader->reader_of_file, 0);
}

static void read_own(GraphReader *reader, LineFields *line) {
    FileId file = field_id(line, reader->graph->files.count);
    if (!line->is_bad)
        reader->graph->files.items[file].is_system = false;
}

static void read_include(GraphReader *reader, LineFields *line) {
    IncludeGraph *graph = reader->graph;
    Include include = {.from = field_id(line, graph->files.count)};
    include.to = field_id(line, graph->files.count);
    include.line = field_word(line);
    include.looks_unused = field_below(line, 2);
    include.doubt = (RouteDoubt)field_below(line, ROUTE_DOUBT_COUNT);
    include.spelled = include_graph_intern(graph, field_text(line));
    if (!line->is_bad)
        ARRAY_PUSH(graph->includes, include);
}

static void read_inactive(GraphReader *reader, LineFields *line) {
    IncludeId id = field_id(line, reader->graph->includes.count);
    if (!line->is_bad)
        ARRAY_PUSH(reader->graph->inactive, id);
}

static bool was_read(const GraphReader *reader, FileId file) {
    return reader->reader_of_file.items[file] == reader->graph->units.count + 1;
}

static void read_reads(GraphReader *reader, LineFields *line) {
    const IncludeGraph *graph = reader->graph;
    while (line->rest.length && !line->is_bad) {
        FileRead read = {.file = field_id(line, graph->files.count)};
        read.via = field_optional_id(line, graph->includes.count);
        uint32_t parsing = field_optional_id(line, (size_t)UINT32_MAX + 1);
        read.is_precompiled = parsing == NO_ID;
        read.parsing = read.is_precompiled ? 0 : parsing;
        read.instantiation = field_word(line);
        const Include *via =
            line->is_bad || read.via == NO_ID ? NULL : &graph->includes.items[read.via];
        line->is_bad = line->is_bad || was_read(reader, read.file) ||
                       (via && (via->to != read.file || !was_read(reader, via->from)));
        if (line->is_bad)
            return;
        reader->reader_of_file.items[read.file] = graph->units.count + 1;
        ARRAY_PUSH(reader->reads, read);
    }
}

static void read_repeats(GraphReader *reader, LineFields *line) {
    const IncludeGraph *graph = reader->graph;
    while (line->rest.length && !line->is_bad) {
        IncludeId id = field_id(line, graph->includes.count);
        line->is_bad = line->is_bad || !was_read(reader, graph->includes.items[id].from) ||
                       !was_read(reader, graph->includes.items[id].to);
        ARRAY_PUSH(reader->repeats, id);
    }
}

bool graph_read(GraphReader *reader, Text keyword, LineFields *line) {
    static const struct {
        const char *keyword;
        void (*read)(GraphReader *reader, LineFields *line);
    } LINES[] = {
        {"include", read_include}, {"file", read_file},         {"reads", read_reads},
        {"repeats", read_repeats}, {"inactive", read_inactive}, {"base", read_base},
        {"own", read_own},
    };
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        if (text_is(keyword, LINES[i].keyword)) {
            LINES[i].read(reader, line);
            return true;
        }
    }
    return false;
}

bool graph_end_unit(GraphReader *reader, CompiledUnit unit) {
    unit.reads = reader->reads.items;
    unit.read_count = (uint32_t)reader->reads.count;
    unit.repeats = reader->repeats.items;
    unit.repeat_count = (uint32_t)reader->repeats.count;
    if (unit.read_count)
        include_graph_add_unit(reader->graph, unit);
    reader->reads.count = reader->repeats.count = 0;
    return unit.read_count > 0;
}

void graph_reader_free(GraphReader *reader) {
    ARRAY_FREE(reader->reads);
    ARRAY_FREE(reader->repeats);
    ARRAY_FREE(reader->reader_of_file);
}
