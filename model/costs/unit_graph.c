#include "model/costs/unit_graph.h"

UnitGraph unit_graph_create(const IncludeGraph *graph) {
    UnitGraph loaded = {.graph = graph,
                        .is_inactive = NEW(bool, graph->includes.count),
                        .read_of_file = NEW(uint32_t, graph->files.count)};
    ARRAY_EACH (id, graph->inactive)
        loaded.is_inactive[*id] = true;
    return loaded;
}

void unit_graph_free(UnitGraph *loaded) {
    ARRAY_FREE(loaded->edges);
    ARRAY_FREE(loaded->files);
    free(loaded->is_inactive);
    free(loaded->read_of_file);
}

void unit_graph_load(UnitGraph *loaded, const CompiledUnit *unit) {
    const Include *includes = loaded->graph->includes.items;
    uint32_t *read_of = loaded->read_of_file;
    loaded->edges.count = 0;
    for (uint32_t i = 0; i < unit->read_count; i++) {
        FileRead read = unit->reads[i];
        read_of[read.file] = i;
        if (i)
            ARRAY_PUSH(
                loaded->edges,
                (UnitEdge){read.via == NO_ID ? 0 : read_of[includes[read.via].from], i, read.via});
    }
    for (const IncludeId *id = unit->repeats; id < unit->repeats + unit->repeat_count; id++)
        if (!loaded->is_inactive[*id])
            ARRAY_PUSH(loaded->edges,
                       (UnitEdge){read_of[includes[*id].from], read_of[includes[*id].to], *id});
}

const UnitEdge *unit_graph_find(const UnitGraph *loaded, const Grouping *lines, RowId row) {
    ARRAY_EACH (edge, loaded->edges)
        if (unit_edge_row(edge, lines) == row)
            return edge;
    return NULL;
}

/* Relies on a file's dominator being read before it, and so having a lower index. */
static uint32_t common_dominator(const UnitFile *files, uint32_t a, uint32_t b) {
    while (a != b) {
        if (a > b)
            a = files[a].dominator;
        else
            b = files[b].dominator;
    }
    return a;
}

/* Starts from the tree of first inclusions. Each edge moves its header's dominator up to the common
 * dominator with the including file, until nothing changes. */
static void find_dominators(const UnitGraph *loaded, UnitFile *files) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        ARRAY_EACH (edge, loaded->edges) {
            uint32_t *dominator = &files[edge->to].dominator;
            uint32_t common = common_dominator(files, edge->from, *dominator);
            has_changed |= common != *dominator;
            *dominator = common;
        }
    }
}

void unit_graph_weigh(UnitGraph *loaded, const CompiledUnit *unit) {
    loaded->files.count = 0;
    for (uint32_t i = 0; i < unit->read_count; i++)
        ARRAY_PUSH(loaded->files, (UnitFile){i ? loaded->edges.items[i - 1].from : 0, true, 1,
                                             (int64_t)unit->reads[i].parsing * 1000,
                                             (int64_t)unit->reads[i].instantiation * 1000});
    UnitFile *files = loaded->files.items;
    find_dominators(loaded, files);
    /* A line that is reached only through the header itself is not a second route to it. */
    for (size_t i = unit->read_count - 1; i < loaded->edges.count; i++) {
        UnitEdge edge = loaded->edges.items[i];
        if (files[edge.to].has_one_way)
            files[edge.to].has_one_way = common_dominator(files, edge.from, edge.to) == edge.to;
    }
    for (uint32_t i = unit->read_count; i-- > 1;) {
        UnitFile *dominator = &files[files[i].dominator];
        dominator->file_count += files[i].file_count;
        dominator->parsing += files[i].parsing;
        dominator->instantiation += files[i].instantiation;
    }
}

TaskId unit_selected_task(const Selection *selection, const CompiledUnit *unit) {
    bool is_of_steps = selection->metric->build == BUILD_STEPS;
    TaskId task = is_of_steps ? unit->step : unit->task;
    Period ran = selection->profile->tasks.items[task].period;
    bool is_outside = !is_of_steps && ran.start != ABSENT &&
                      (ran.end < selection->window.start || ran.start > selection->window.end);
    return is_outside || selection->task_dropped[task] ? 0 : task;
}
