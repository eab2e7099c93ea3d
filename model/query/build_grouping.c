/* The rows that only a build has. */
#include "model/query/sorter.h"

#include "model/base/hash.h"
#include "model/query/names.h"

static RowId row_of_header(Sorter *sorter, Text file, bool is_system) {
    return sorter_row(sorter, file,
                      (Label){.file = file.start, .flags = is_system ? FUNCTION_SYSTEM : 0});
}

/* GCC's instances have no arguments in their names, so the requesting line tells them apart. */
static RowId row_of_instance(Sorter *sorter, const Function *function, Text detail) {
    Text file = profile_text(sorter->profile, function->file);
    if (!file.length)
        return sorter_row(sorter, detail, (Label){0});
    buffer_printf(&sorter->name, "%.*s %s:%u", TEXT_ARGS(detail), file.start, function->line);
    RowId row = sorter_row(sorter, buffer_text(&sorter->name),
                           (Label){.file = file.start, .line = function->line});
    sorter->grouping->labels.items[row].name = detail.start;
    return row;
}

static RowId row_of_phase(Sorter *sorter, const Function *function, Text detail) {
    Text phase = profile_text(sorter->profile, function->phase);
    if (sorter->grouping->group == GROUP_PASS && text_is(phase, PHASE_PASS)) {
        buffer_printf(&sorter->name, "pass %.*s", TEXT_ARGS(detail));
        phase = buffer_text(&sorter->name);
    }
    return phase.length
               ? sorter_row(sorter, phase, (Label){.flags = function->flags & FUNCTION_CONTAINER})
               : NO_ID;
}

RowId sorter_row_of_event(Sorter *sorter, const Function *function, Text detail) {
    uint32_t flags = function->flags;
    switch (sorter->grouping->group) {
    case GROUP_HEADER:
        return flags & FUNCTION_HEADER
                   ? row_of_header(sorter, profile_text(sorter->profile, function->file),
                                   flags & FUNCTION_SYSTEM)
                   : NO_ID;
    case GROUP_INCLUDE:
        return NO_ID;
    case GROUP_INSTANCE:
        return flags & FUNCTION_TEMPLATE ? row_of_instance(sorter, function, detail) : NO_ID;
    case GROUP_OPTIMISED:
        return flags & FUNCTION_OPTIMISED ? sorter_row(sorter, detail, (Label){0}) : NO_ID;
    default:
        return row_of_phase(sorter, function, detail);
    }
}

/* CMake keeps the object of lib/a/b.c as lib/CMakeFiles/TARGET.dir/a/b.c.o. */
static Text source_directory(Text unit, Buffer *out) {
    Text folder = name_target_folder(unit);
    Text above = text_directory(folder);
    if (text_is(text_base_name(above), "CMakeFiles"))
        above = text_directory(above);
    Text below = text_directory(text_from(unit, folder.length + (folder.length > 0)));
    buffer_printf(out, "%.*s%s%.*s", TEXT_ARGS(above), above.length && below.length ? "/" : "",
                  TEXT_ARGS(below));
    return out->length ? buffer_text(out) : text_of(".");
}

RowId sorter_row_of_unit(Sorter *sorter, TaskId task) {
    const Profile *profile = sorter->profile;
    const RecordedProcess *process = profile_process(profile, task);
    Text unit = profile_text(profile, process ? process->unit : profile->tasks.items[task].name);
    Group group = sorter->grouping->group;
    if (!unit.length)
        return sorter_row_or(sorter, unit,
                             profile->processes.count ? "(outside units)" : "(not named)");
    buffer_clear(&sorter->name);
    if (group == GROUP_SOURCE_DIR)
        return sorter_row(sorter, source_directory(unit, &sorter->name), (Label){0});
    if (group == GROUP_TARGET)
        return sorter_row_or(sorter,
                             process ? profile_text(profile, process->target) : name_target(unit),
                             "(no known target)");
    RowId row = sorter_row(sorter, unit, (Label){0});
    /* A unit takes the flags of its processes, such as failed or cached. */
    sorter->grouping->labels.items[row].flags |= process ? process->flags : 0;
    return row;
}

static void sort_files(Sorter *sorter, const IncludeGraph *graph) {
    RowId *rows = sorter->grouping->row_in_graph = ids_new(graph->files.count);
    ARRAY_EACH (unit, graph->units) {
        for (uint32_t i = 1; i < unit->read_count; i++) {
            FileId file = unit->reads[i].file;
            if (rows[file] == NO_ID)
                rows[file] = row_of_header(sorter, include_graph_name(graph, file),
                                           graph->files.items[file].is_system);
        }
    }
}

static void sort_includes(Sorter *sorter, const IncludeGraph *graph) {
    Grouping *grouping = sorter->grouping;
    grouping->row_in_graph = ids_new(graph->includes.count);
    for (IncludeId id = 0; id < graph->includes.count; id++) {
        const Include *include = &graph->includes.items[id];
        if (!include_is_own(graph, include))
            continue;
        Text file = include_graph_name(graph, include->from);
        LabelInclude *facts = ARENA_NEW(&grouping->names.arena, LabelInclude, 1);
        *facts = (LabelInclude){include_graph_name(graph, include->to).start,
                                include_graph_text(graph, include->spelled).start};
        buffer_clear(&sorter->name);
        buffer_printf(&sorter->name, "%s:%u", file.start, include->line);
        grouping->row_in_graph[id] =
            sorter_row(sorter, buffer_text(&sorter->name),
                       (Label){.file = file.start, .line = include->line, .include = facts});
    }
}

/* Lines move as others are removed, so two builds are paired by what a line says. */
static void key_by_content(Grouping *grouping) {
    IdMap taken = {0};
    ARRAY_EACH (label, grouping->labels) {
        if (!label->include)
            continue;
        label->key =
            hash_pair(hash_text(text_of(label->file)), hash_text(text_of(label->include->spelled)));
        if (id_map_get(&taken, label->key) != NO_ID)
            label->key = hash_pair(label->key, label->line);
        id_map_set(&taken, label->key, 0);
    }
    id_map_free(&taken);
}

void sorter_sort_graph(Sorter *sorter) {
    const IncludeGraph *graph = &sorter->profile->includes;
    if (sorter->grouping->group == GROUP_HEADER) {
        sort_files(sorter, graph);
    } else if (sorter->grouping->group == GROUP_INCLUDE) {
        sort_includes(sorter, graph);
        key_by_content(sorter->grouping);
    }
}

void sorter_mark_indirect_headers(const Sorter *sorter) {
    const Profile *profile = sorter->profile;
    if (!profile_has_flag(profile, FUNCTION_SYSTEM))
        return;
    Label *labels = sorter->grouping->labels.items;
    for (FunctionId id = 0; id < profile->functions.count; id++)
        labels[id].flags |= labels[id].flags & FUNCTION_SYSTEM ? FUNCTION_INDIRECT : 0;
    bool *is_in_system = NEW(bool, profile->stacks.count);
    for (StackId id = 1; id < profile->stacks.count; id++) {
        Stack stack = profile->stacks.items[id];
        Label *label = &labels[profile->frames.items[stack.frame].function];
        is_in_system[id] = is_in_system[stack.parent] || label->flags & FUNCTION_SYSTEM;
        if (!is_in_system[stack.parent])
            label->flags &= ~(uint32_t)FUNCTION_INDIRECT;
    }
    free(is_in_system);
}
