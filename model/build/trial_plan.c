#include "model/build/trial_plan.h"

#include "model/costs/unit_graph.h"
#include "model/query/names.h"

static bool path_ends_in(Text path, Text end) {
    Text start = text_before(path, path.length - MIN(end.length, path.length));
    return text_equal(text_from(path, start.length), end) &&
           (!start.length || text_last(start) == '/');
}

/* A whole name wins over the longer ones that end in it. */
static FileId find_file(const IncludeGraph *graph, Text end, Error *error) {
    FileId found = NO_ID;
    FileId rival = NO_ID;
    for (FileId id = 0; id < graph->files.count; id++) {
        const GraphFile *file = &graph->files.items[id];
        if (file->is_system || !path_ends_in(include_graph_text(graph, file->path), end))
            continue;
        if (text_equal(include_graph_name(graph, id), end))
            return id;
        if (found != NO_ID && file->path != graph->files.items[found].path)
            rival = id;
        else
            found = id;
    }
    if (rival != NO_ID)
        error_set(error, "'%.*s' could be %s or %s; give more of its path", TEXT_ARGS(end),
                  include_graph_name(graph, found).start, include_graph_name(graph, rival).start);
    else if (found == NO_ID)
        error_set(error,
                  "the build read no file of its own called '%.*s'; --group include lists "
                  "the lines to try",
                  TEXT_ARGS(end));
    return error_is_set(error) ? NO_ID : found;
}

static RowId find_line(const IncludeGraph *graph, const Grouping *lines, Text spelled,
                       Error *error) {
    size_t colon = text_find_last_byte(spelled, ':');
    int64_t number = 0;
    if (colon == TEXT_NOT_FOUND || !text_to_digits(text_from(spelled, colon + 1), &number)) {
        error_set(error, "'%.*s' is not FILE:LINE", TEXT_ARGS(spelled));
        return NO_ID;
    }
    Text end = text_before(spelled, colon);
    text_take_prefix(&end, "./");
    FileId file = find_file(graph, end, error);
    for (RowId row = 0; file != NO_ID && row < lines->labels.count; row++) {
        const Label *label = &lines->labels.items[row];
        if (label->include && label->line == number &&
            text_is(include_graph_name(graph, file), label->file))
            return row;
    }
    error_set(error, "%.*s is no #include that the build followed; --group include lists those",
              TEXT_ARGS(spelled));
    return NO_ID;
}

static int compare_units(const void *left, const void *right) {
    const TrialUnit *a = left;
    const TrialUnit *b = right;
    return a->predicted != b->predicted ? COMPARE(b->predicted, a->predicted)
                                        : COMPARE(a->unit->task, b->unit->task);
}

static bool has_precompiled(const IncludeGraph *graph, const CompiledUnit *unit, const char *file) {
    for (const FileRead *read = unit->reads; read < unit->reads + unit->read_count; read++)
        if (read->is_precompiled && text_is(include_graph_name(graph, read->file), file))
            return true;
    return false;
}

/* Counts the units whose includes are unknown, such as cache hits. */
static size_t count_unseen_units(const Profile *profile) {
    bool *is_counted = NEW(bool, profile->strings.texts.count);
    ARRAY_EACH (unit, profile->includes.units)
        if (profile_process(profile, unit->task))
            is_counted[profile_process(profile, unit->task)->unit] = true;
    size_t count = 0;
    ARRAY_EACH (process, profile->processes) {
        count += process->unit && !is_counted[process->unit] &&
                 !name_is_of_probe(profile_text(profile, process->unit));
        is_counted[process->unit] = true;
    }
    free(is_counted);
    return count;
}

bool trial_plan_make(const Profile *profile, const Grouping *lines, const char *spelled,
                     TrialPlan *plan, Error *error) {
    const IncludeGraph *graph = &profile->includes;
    if (!profile->processes.count || !graph->units.count)
        return error_set(error, "a trial needs the compilers' commands; run the build under "
                                "'proftui record --', without --processes-only");
    RowId row = find_line(graph, lines, text_of(spelled), error);
    if (row == NO_ID)
        return false;
    *plan = (TrialPlan){profile, .line = &lines->labels.items[row],
                        .unseen_units = count_unseen_units(profile)};
    UnitGraph loaded = unit_graph_create(graph);
    ARRAY_EACH (unit, graph->units) {
        if (has_precompiled(graph, unit, plan->line->file))
            error_set(error,
                      "%s is in a precompiled header, which a trial cannot replace; record "
                      "a build without that",
                      plan->line->file);
        unit_graph_load(&loaded, unit);
        const UnitEdge *edge = unit_graph_find(&loaded, lines, row);
        if (!edge || !profile_process(profile, unit->task))
            continue;
        unit_graph_weigh(&loaded, unit);
        const UnitFile *header = &loaded.files.items[edge->to];
        ARRAY_PUSH(plan->units, (TrialUnit){unit, unit->reads[edge->from].file,
                                            unit_graph_depends_on(&loaded, edge)
                                                ? header->parsing + header->instantiation
                                                : 0});
    }
    unit_graph_free(&loaded);
    ARRAY_SORT(plan->units, compare_units);
    if (!plan->units.count)
        error_set(error, "a condition left %s out of every compile", plan->line->name);
    return !error_is_set(error);
}

void trial_plan_free(TrialPlan *plan) {
    ARRAY_FREE(plan->units);
}
