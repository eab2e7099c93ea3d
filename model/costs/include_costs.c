#include "model/costs/include_costs.h"

#include "model/costs/unit_graph.h"

static void add_savings(const UnitGraph *loaded, const Grouping *lines, LineSaving *savings) {
    ARRAY_EACH (edge, loaded->edges) {
        RowId row = unit_edge_row(edge, lines);
        if (row == NO_ID)
            continue;
        LineSaving *saving = &savings[row];
        saving->units++;
        saving->is_reread |= loaded->graph->includes.items[edge->include].doubt == ROUTE_REREAD;
        if (!unit_graph_depends_on(loaded, edge))
            continue;
        const UnitFile *header = &loaded->files.items[edge->to];
        saving->sole_units++;
        saving->parsing += header->parsing;
        saving->instantiation += header->instantiation;
        saving->most_files = MAX(saving->most_files, header->file_count);
    }
}

static void add_hidden(const UnitGraph *loaded, const Grouping *lines, int sign,
                       LineSaving *savings) {
    ARRAY_EACH (edge, loaded->edges) {
        RowId row = unit_edge_row(edge, lines);
        const UnitFile *header = &loaded->files.items[edge->to];
        if (row != NO_ID && unit_graph_depends_on(loaded, edge))
            savings[row].hidden += sign * (header->parsing + header->instantiation);
    }
}

static bool is_in_doubt(const UnitGraph *loaded, const UnitEdge *edge) {
    return loaded->graph->includes.items[edge->include].doubt != ROUTE_SURE;
}

/* Adds to `hidden` what more each line would save if the unit's doubtful repeat includes (see
 * ROUTE_CONDITIONAL and ROUTE_REREAD) were not there. */
static void find_hidden(UnitGraph *loaded, const CompiledUnit *unit, const Grouping *lines,
                        LineSaving *savings) {
    size_t kept = unit->read_count - 1;
    while (kept < loaded->edges.count && !is_in_doubt(loaded, &loaded->edges.items[kept]))
        kept++;
    if (kept == loaded->edges.count)
        return;
    add_hidden(loaded, lines, -1, savings);
    for (size_t i = kept; i < loaded->edges.count; i++)
        if (!is_in_doubt(loaded, &loaded->edges.items[i]))
            loaded->edges.items[kept++] = loaded->edges.items[i];
    loaded->edges.count = kept;
    unit_graph_weigh(loaded, unit);
    add_hidden(loaded, lines, 1, savings);
}

LineSaving *include_savings(const Selection *selection, const Grouping *lines) {
    const IncludeGraph *graph = &selection->profile->includes;
    LineSaving *savings = NEW(LineSaving, lines->labels.count);
    UnitGraph loaded = unit_graph_create(graph);
    ARRAY_EACH (unit, graph->units) {
        if (selection->metric->build != BUILD_TRACE || !unit_selected_task(selection, unit))
            continue;
        unit_graph_load(&loaded, unit);
        unit_graph_weigh(&loaded, unit);
        add_savings(&loaded, lines, savings);
        find_hidden(&loaded, unit, lines, savings);
    }
    unit_graph_free(&loaded);
    return savings;
}

/* A hidden saving of up to a tenth is within the usual error, so the figure stays exact. */
Figure line_saving_figure(const LineSaving *saving, const Metric *metric) {
    int64_t sure = saving->parsing + saving->instantiation;
    return figure_doubt(figure_of(metric, sure),
                        saving->is_reread || saving->hidden > sure / 10 ? AT_LEAST : EXACT);
}

typedef struct {
    const Metric *metric;
    HeaderUse *uses;
    TaskId *last_reader; /* by row */
} UseCount;

static void count_use(UseCount *count, RowId row, TaskId task, int64_t cost, Certainty certainty) {
    if (row == NO_ID || count->last_reader[row] == task)
        return;
    count->last_reader[row] = task;
    figure_add(&count->uses[row].units, figure_doubt(figure_count(1), certainty));
    if (count->metric->per_unit == NANOSECONDS)
        figure_add(&count->uses[row].rebuild,
                   figure_doubt(figure_of(count->metric, cost), certainty));
}

/* A trace omits the headers that were quick to parse. */
static void count_from_samples(UseCount *count, const Selection *selection, const Grouping *headers,
                               const int64_t *task_costs, const bool *is_in_graph) {
    const Profile *profile = selection->profile;
    for (SampleId id = 0; selection->metric->build == BUILD_TRACE && id < profile->samples.count;
         id++) {
        TaskId task = profile->samples.items[id].task;
        FrameId frame = profile_sample_frame(profile, id);
        if (!is_in_graph[task] && frame != NO_ID && selection_has(selection, id))
            count_use(count, headers->row_of_frame[frame], task, task_costs[task],
                      selection->metric->omits_rows ? AT_LEAST : EXACT);
    }
}

/* Whether the task builds a precompiled header. Dependency lists name that file but not the headers
 * in it, so the units that use those headers are not known. */
static bool hides_readers(const Selection *selection, TaskId task) {
    Text name = profile_text(selection->profile, selection->profile->tasks.items[task].name);
    return !selection->profile->processes.count &&
           (text_contains(name, ".gch") || text_contains(name, ".pch") ||
            text_contains(name, "cmake_pch."));
}

HeaderUse *include_header_uses(const Selection *selection, const Grouping *headers) {
    const Profile *profile = selection->profile;
    UseCount count = {selection->metric, NEW(HeaderUse, headers->labels.count),
                      ids_new(headers->labels.count)};
    int64_t *task_costs = NEW(int64_t, profile->tasks.count);
    bool *is_in_graph = NEW(bool, profile->tasks.count);
    for (SampleId id = 0; id < selection->metric->self.count; id++)
        task_costs[profile->samples.items[id].task] += MAX(selection->metric->self.items[id], 0);
    ARRAY_EACH (unit, profile->includes.units) {
        TaskId task = unit_selected_task(selection, unit);
        is_in_graph[task] |= task != 0;
        Certainty certainty = hides_readers(selection, task) ? AT_LEAST : EXACT;
        for (uint32_t i = 1; task && i < unit->read_count; i++)
            count_use(&count, headers->row_in_graph[unit->reads[i].file], task,
                      unit->step_cpu ? unit->step_cpu : task_costs[task], certainty);
    }
    count_from_samples(&count, selection, headers, task_costs, is_in_graph);
    free(count.last_reader);
    free(is_in_graph);
    free(task_costs);
    return count.uses;
}
