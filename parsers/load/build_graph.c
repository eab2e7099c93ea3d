#include "parsers/load/build_graph.h"

#include "model/base/hash.h"
#include "model/query/names.h"
#include "parsers/includes/dependencies.h"
#include "parsers/includes/scanner.h"
#include "parsers/native/files.h"
#include "parsers/shared/paths.h"

#include <unistd.h>

enum { LARGEST_LIST = 16 << 20 };

/* A .d file. */
typedef struct {
    char *path;
    Text unit;
    bool is_scanned;
} ListFile;

struct BuildGraph {
    char *directory; /* from the root */
    Builder *builder;
    Scanner *scanner;
    ARRAY(ListFile) lists;
    IdMap list_of_unit;
    size_t files_named;
    Buffer content, paths, place, scratch;
};

bool build_graph_wants(Text file_name) {
    return text_ends_with(file_name, ".d");
}

BuildGraph *build_graph_create(const char *directory, FileSearch *search, Builder *builder) {
    BuildGraph *graph = NEW(BuildGraph, 1);
    *graph = (BuildGraph){realpath(directory, NULL), builder,
                          .scanner = scanner_create(&builder_profile(builder)->includes)};
    size_t kept = 0;
    ARRAY_EACH (file, search->files) {
        Text unit = text_from(text_of(file->path), strlen(directory));
        if (!build_graph_wants(unit)) {
            search->files.items[kept++] = *file;
        } else if (file->size > LARGEST_LIST) {
            free(file->path);
        } else {
            text_take_prefix(&unit, "/");
            text_take_suffix(&unit, ".d");
            text_take_object_ending(&unit);
            id_map_set(&graph->list_of_unit, hash_text(unit), (uint32_t)graph->lists.count);
            ARRAY_PUSH(graph->lists, (ListFile){file->path, unit, false});
        }
    }
    search->files.count = kept;
    return graph;
}

/* Leaves its paths in `paths`. */
static bool read_list(BuildGraph *graph, const ListFile *list) {
    return regular_file_read(list->path, &graph->content) &&
           dependencies_of_makefile(buffer_text(&graph->content), &graph->paths);
}

/* Sets `place` to the directory that the compile ran in: the nearest one, from the output's
 * upwards, in which the source's path exists. */
static bool find_place(BuildGraph *graph, Text unit, Text source) {
    Text top = text_of(graph->directory);
    path_resolve(top, text_directory(unit), &graph->place);
    for (bool is_last = false; source.length && graph->place.length > 1;) {
        path_resolve(buffer_text(&graph->place), source, &graph->scratch);
        if (access(graph->scratch.bytes, R_OK) == 0)
            return true;
        if (is_last)
            break;
        is_last = graph->place.length <= top.length;
        buffer_truncate(&graph->place, text_directory(buffer_text(&graph->place)).length);
    }
    path_resolve(top, text_of(""), &graph->place);
    return false;
}

/* Clang's "OptModule" event is named after the source file. */
static Text source_in_trace(const Profile *trace) {
    ARRAY_EACH (event, trace->functions) {
        Text name = profile_text(trace, event->name);
        if (text_take_prefix(&name, "OptModule: "))
            return name;
    }
    return text_of("");
}

/* As a last resort, assumes that the trace lies beside its source and is named after it. */
static Text find_source(BuildGraph *graph, const Profile *trace, Text unit, const ListFile *list) {
    static const char *const ENDINGS[] = {"", ".cpp", ".cc", ".cxx", ".c"};
    Text source =
        list && read_list(graph, list) ? text_of(graph->paths.bytes) : source_in_trace(trace);
    for (size_t i = 0; !source.length && i < COUNT_OF(ENDINGS); i++) {
        buffer_clear(&graph->paths);
        buffer_printf(&graph->paths, "%.*s%s", TEXT_ARGS(text_base_name(unit)), ENDINGS[i]);
        if (path_is_source(buffer_text(&graph->paths)) &&
            find_place(graph, unit, buffer_text(&graph->paths)))
            return buffer_text(&graph->paths);
    }
    return find_place(graph, unit, source) ? source : text_of("");
}

/* Names the graph's files as the traces do, so that their rows match. */
static void name_files(BuildGraph *graph, const Profile *trace, Text source) {
    SourceFiles *files = scanner_files(graph->scanner);
    IncludeGraph *includes = files->graph;
    Text place = buffer_text(&graph->place);
    for (; graph->files_named < includes->files.count; graph->files_named++) {
        GraphFile *file = &includes->files.items[graph->files_named];
        if (text_first(source) != '/' && !file->is_system)
            file->name = include_graph_intern(
                includes, path_relative(include_graph_text(includes, file->path), place));
    }
    ARRAY_EACH (event, trace->functions) {
        FileId file = event->flags & FUNCTION_HEADER
                          ? source_files_find(files, place, header_as_spelled(trace, event), false)
                          : NO_ID;
        if (file != NO_ID)
            includes->files.items[file].name =
                include_graph_intern(includes, profile_text(trace, event->file));
    }
    if (!includes->base)
        includes->base = include_graph_intern(includes, place);
}

void build_graph_add_trace(BuildGraph *graph, const Profile *trace, Text unit) {
    uint32_t index = id_map_get(&graph->list_of_unit, hash_text(unit));
    ListFile *list = index == NO_ID ? NULL : &graph->lists.items[index];
    if (!graph->directory || trace->metrics.items[0].build != BUILD_TRACE ||
        !profile_has_flag(trace, FUNCTION_HEADER))
        return;
    UnitClues clues = {trace, SHOWS_SLOW, .source = find_source(graph, trace, unit, list),
                       .words = name_target_folder(unit)};
    clues.directory = buffer_text(&graph->place);
    Profile *whole = builder_profile(graph->builder);
    CompiledUnit compiled = {.task = (TaskId)whole->tasks.count - 1};
    if (!clues.source.length || !scanner_scan(graph->scanner, &clues, &compiled))
        return;
    include_graph_add_unit(&whole->includes, compiled);
    name_files(graph, trace, clues.source);
    if (list)
        list->is_scanned = true;
}

static TaskId add_untimed_step(Builder *builder, Text unit) {
    MetricId metric = builder_metric(builder, text_of("objects"), text_of("objects"), SHAPE_FLAT);
    builder_metric_at(builder, metric)->build = BUILD_STEPS;
    builder_profile(builder)->format = "dependencies";
    builder_note(builder,
                 "The directory has .d files and no times, so it tells only how many units read "
                 "each header: see --group header. For times, build under 'proftui record --'.");
    StringId name = builder_string(builder, unit);
    Function step = {
        .name = name, .file = name, .phase = builder_string(builder, text_of("compile"))};
    StackId stack = builder_stack(builder, ROOT_STACK,
                                  builder_entry(builder, builder_function(builder, &step)));
    TaskId task = builder_named_task(builder, name);
    builder_add_cost(builder, builder_sample(builder, stack, task), metric, 1);
    return task;
}

/* By the hash of a unit: its trace and its step. */
static void index_tasks(const Profile *profile, IdMap *traces, IdMap *steps) {
    for (TaskId id = 1; id < profile->tasks.count; id++) {
        Text name = profile_text(profile, profile->tasks.items[id].name);
        IdMap *tasks = text_take_object_ending(&name) ? steps : traces;
        id_map_set(tasks, hash_text(name), id);
    }
    ARRAY_EACH (unit, profile->includes.units) {
        Text name = profile_text(profile, profile->tasks.items[unit->step].name);
        if (text_take_object_ending(&name))
            id_map_set(steps, hash_text(name), 0);
    }
}

static TaskId task_in(const IdMap *tasks, Text unit) {
    TaskId task = id_map_get(tasks, hash_text(unit));
    return task == NO_ID ? 0 : task;
}

static void add_listed_units(BuildGraph *graph, bool stands_alone) {
    Profile *profile = builder_profile(graph->builder);
    Dependencies lists = {.graph = &profile->includes};
    IdMap traces = {0};
    IdMap steps = {0};
    index_tasks(profile, &traces, &steps);
    ARRAY_EACH (list, graph->lists) {
        CompiledUnit unit = {.task = list->is_scanned ? 0 : task_in(&traces, list->unit),
                             .step = task_in(&steps, list->unit)};
        if ((!unit.task && !unit.step && !stands_alone) || name_is_of_probe(list->unit) ||
            !read_list(graph, list))
            continue;
        unit.step = stands_alone ? add_untimed_step(graph->builder, list->unit) : unit.step;
        find_place(graph, list->unit, text_of(graph->paths.bytes));
        for (Text paths = buffer_text(&graph->paths); paths.length;)
            dependencies_add(&lists, dependencies_file(&lists, buffer_text(&graph->place),
                                                       text_take_until(&paths, '\0')));
        dependencies_end_unit(&lists, unit);
    }
    id_map_free(&traces);
    id_map_free(&steps);
    dependencies_free(&lists);
}

void build_graph_finish(BuildGraph *graph, bool may_stand_alone) {
    if (graph->lists.count && graph->directory)
        add_listed_units(graph, may_stand_alone && !builder_profile(graph->builder)->metrics.count);
    scanner_free(graph->scanner);
    ARRAY_EACH (list, graph->lists)
        free(list->path);
    ARRAY_FREE(graph->lists);
    id_map_free(&graph->list_of_unit);
    Buffer *texts[] = {&graph->content, &graph->paths, &graph->place, &graph->scratch};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        buffer_free(texts[i]);
    free(graph->directory);
    free(graph);
}
