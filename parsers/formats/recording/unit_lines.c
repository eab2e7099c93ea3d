#include "parsers/formats/recording/unit_log.h"

#include "parsers/formats/recording/kept.h"

static Builder *builder_of(const UnitLog *log) {
    return log->processes->parse->builder;
}

static void read_event(UnitLog *log, LineFields *line) {
    LoggedEvent event = {.phase = field_string(line, builder_of(log))};
    event.detail = field_string(line, builder_of(log));
    event.file = field_optional_id(line, log->graph->graph->files.count);
    event.line = field_word(line);
    event.flags = kept_read_flags(line);
    line->is_bad |= !event.phase || (event.flags & FUNCTION_HEADER && event.file == NO_ID);
    if (!line->is_bad)
        ARRAY_PUSH(log->events, event);
}

static void read_nest(UnitLog *log, LineFields *line) {
    Stack nest = {.parent = field_id(line, log->nests.count + 1)};
    nest.frame = field_id(line, log->events.count);
    if (!line->is_bad)
        ARRAY_PUSH(log->nests, nest);
}

static void read_costs(UnitLog *log, LineFields *line) {
    while (line->rest.length && !line->is_bad) {
        LoggedCost cost = {.nest = field_id(line, log->nests.count + 1)};
        cost.calls = field_optional_id(line, NO_ID);
        cost.cpu = field_below(line, LARGEST_FIELD / 1000) * 1000;
        line->is_bad |= !cost.nest;
        ARRAY_PUSH(log->costs, cost);
    }
}

static void read_unit(UnitLog *log, LineFields *line) {
    IncludeGraph *graph = log->graph->graph;
    uint32_t id = field_id(line, log->processes->index_of_id.count);
    LoggedUnit unit = {.basis = (UnitBasis)field_choice(line, KEPT_BASES.items, KEPT_BASES.count),
                       .costs_end = log->costs.count};
    CompiledUnit compiled = {.program = include_graph_intern(graph, field_text(line))};
    compiled.seal = include_graph_intern(graph, field_text(line));
    if (!fields_are_sound(line))
        return;
    unit.process = log->processes->index_of_id.items[id];
    unit.program = compiled.program;
    unit.in_graph = graph_end_unit(log->graph, compiled) ? (uint32_t)graph->units.count - 1 : NO_ID;
    ARRAY_PUSH(log->units, unit);
}

bool unit_log_read(UnitLog *log, Text keyword, LineFields *line) {
    static const struct {
        const char *keyword;
        void (*read)(UnitLog *log, LineFields *line);
    } LINES[] = {
        {"nest", read_nest}, {"event", read_event}, {"costs", read_costs}, {"unit", read_unit}};
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        if (text_is(keyword, LINES[i].keyword)) {
            LINES[i].read(log, line);
            return true;
        }
    }
    return false;
}

void unit_log_free(UnitLog *log) {
    ARRAY_FREE(log->events);
    ARRAY_FREE(log->nests);
    ARRAY_FREE(log->costs);
    ARRAY_FREE(log->units);
}
