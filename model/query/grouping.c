#include "model/query/sorter.h"

#include "model/base/hash.h"
#include "model/query/names.h"
#include "model/query/task_rows.h"

static const char *optional_string(const Profile *profile, StringId id) {
    return id ? profile_string(profile, id) : NULL;
}

static uint32_t detail_offset(const Profile *profile, const Function *function) {
    Text rest = profile_text(profile, function->name);
    bool has_detail = function->phase &&
                      text_take_prefix(&rest, profile_string(profile, function->phase)) &&
                      text_take_prefix(&rest, ": ");
    return has_detail ? (uint32_t)profile_text(profile, function->phase).length + 2 : 0;
}

static Label function_label(const Profile *profile, const Function *function) {
    uint64_t key = hash_pair(hash_text(profile_text(profile, function->name)),
                             hash_text(profile_text(profile, function->module)));
    key = hash_pair(key, hash_text(profile_text(profile, function->file)));
    return (Label){
        .name = profile_string(profile, function->name),
        .symbol = profile_string(profile, function->symbol),
        .full_name = optional_string(profile, function->full_name),
        .module = optional_string(profile, function->module),
        .file = optional_string(profile, function->file),
        .key = hash_pair(key, id_pair(function->line, function->variant)),
        .line = function->line,
        .flags = function->flags,
        .cycle = function->cycle,
        .detail_at = detail_offset(profile, function),
        .is_placeholder = (function->flags & FUNCTION_UNLISTED) != 0,
    };
}

RowId sorter_row(Sorter *sorter, Text name, Label label) {
    Grouping *grouping = sorter->grouping;
    StringId id = string_pool_intern(&grouping->names, name);
    ARRAY_FILL_TO(sorter->row_of_name, (size_t)id + 1, NO_ID);
    if (sorter->row_of_name.items[id] == NO_ID) {
        label.name = string_pool_text(&grouping->names, id).start;
        label.key = hash_text(name);
        label.group = grouping->group;
        sorter->row_of_name.items[id] = (RowId)grouping->labels.count;
        ARRAY_PUSH(grouping->labels, label);
    }
    return sorter->row_of_name.items[id];
}

static RowId placeholder(Sorter *sorter, const char *name) {
    return sorter_row(sorter, text_of(name), (Label){.is_placeholder = true});
}

RowId sorter_row_or(Sorter *sorter, Text name, const char *otherwise) {
    return name.length ? sorter_row(sorter, name, (Label){0}) : placeholder(sorter, otherwise);
}

static RowId row_without_location(Sorter *sorter, const Function *function) {
    const char *module = optional_string(sorter->profile, function->module);
    if (module)
        buffer_printf(&sorter->name, "%s ", text_base_name(text_of(module)).start);
    buffer_add_string(&sorter->name, "(no source locations)");
    return sorter_row(sorter, buffer_text(&sorter->name),
                      (Label){.module = module, .is_placeholder = true});
}

static RowId row_by_file(Sorter *sorter, Text file) {
    if (sorter->grouping->group == GROUP_FILE)
        return sorter_row(sorter, file, (Label){.file = file.start});
    Text directory = text_directory(file);
    return sorter_row(sorter, directory.length ? directory : text_of("."), (Label){0});
}

static uint64_t hash_line(const Frame *frame) {
    return hash_pair(frame->file, frame->line);
}

/* There is a line for nearly every frame, so their names are not interned. */
static RowId row_by_line(Sorter *sorter, const Frame *frame, Text file) {
    enum { AHEAD = 8 };
    Grouping *grouping = sorter->grouping;
    if (&ARRAY_LAST(sorter->profile->frames) - frame >= AHEAD)
        __builtin_prefetch(id_index_place(&sorter->lines, hash_line(frame + AHEAD)));
    IdProbe probe = id_index_probe(&sorter->lines, hash_line(frame));
    for (RowId row; (row = id_index_next(&sorter->lines, &probe)) != NO_ID;)
        if (grouping->labels.items[row].file == file.start &&
            grouping->labels.items[row].line == frame->line)
            return row;
    buffer_add(&sorter->name, file);
    if (frame->line) {
        buffer_add_byte(&sorter->name, ':');
        buffer_add_number(&sorter->name, frame->line);
    }
    Text name = buffer_text(&sorter->name);
    RowId row = (RowId)grouping->labels.count;
    ARRAY_PUSH(grouping->labels, (Label){.name = arena_copy(&grouping->names.arena, name),
                                         .file = file.start,
                                         .key = hash_text(name),
                                         .line = frame->line,
                                         .group = GROUP_LINE});
    id_index_insert(&sorter->lines, &probe, row);
    return row;
}

static RowId row_by_location(Sorter *sorter, const Frame *frame, const Function *function) {
    Text file = profile_text(sorter->profile, frame->file);
    if (!frame->file)
        return row_without_location(sorter, function);
    if (sorter->grouping->group == GROUP_LINE)
        return row_by_line(sorter, frame, file);
    RowId *row = &sorter->row_of_string[frame->file];
    if (*row == NO_ID)
        *row = row_by_file(sorter, file);
    return *row;
}

static RowId row_by_function(Sorter *sorter, const Function *function) {
    Text name = profile_text(sorter->profile, function->name);
    Text module = profile_text(sorter->profile, function->module);
    Text capture = {0};
    Text detail = text_from(name, detail_offset(sorter->profile, function));
    if (group_is_for_builds(sorter->grouping->group))
        return sorter_row_of_event(sorter, function, detail);
    switch (sorter->grouping->group) {
    case GROUP_MODULE:
        if (!module.length)
            return placeholder(sorter, "(no module)");
        return sorter_row(
            sorter, text_base_name(module),
            (Label){.module = module.start, .flags = function->flags & FUNCTION_KERNEL});
    case GROUP_CLASS:
        return sorter_row_or(
            sorter, name_scope(name_bare(function->flags & FUNCTION_HEADER ? text_of("") : detail)),
            "(no class)");
    case GROUP_TEMPLATE:
        if (function->phase && !(function->flags & FUNCTION_TEMPLATE))
            return NO_ID;
        if (name_empty_templates(name_bare(detail), "", &sorter->name))
            detail = buffer_text(&sorter->name);
        return sorter_row(sorter, detail, (Label){0});
    default:
        pattern_capture(sorter->capture, name, &capture);
        return sorter_row_or(sorter, capture, "(no match)");
    }
}

static RowId row_of(Sorter *sorter, FrameId id) {
    const Frame *frame = &sorter->profile->frames.items[id];
    const Function *function = profile_function_of(sorter->profile, id);
    Group group = sorter->grouping->group;
    buffer_clear(&sorter->name);
    if (group == GROUP_FUNCTION)
        return frame->function;
    if (function->flags & FUNCTION_UNLISTED)
        return sorter_row(sorter, profile_text(sorter->profile, function->name),
                          (Label){.flags = FUNCTION_UNLISTED, .is_placeholder = true});
    if (group_is_by_location(group))
        return row_by_location(sorter, frame, function);
    /* All of a function's frames share a row, which its entry remembers. */
    RowId *entry = &sorter->grouping->row_of_frame[function->entry];
    if (*entry == NO_ID)
        *entry = row_by_function(sorter, function);
    return *entry;
}

/* How likely a file is to hold a function that has lines there, and not only code inlined into it.
 */
static int rank_as_home(Text file) {
    Text name = text_base_name(file);
    Text ending = text_from(name, text_find_last_byte(name, '.'));
    if (name_is_of_library_source(file))
        return 1;
    return !ending.length || word_is_among(ending, ".h .hh .hpp .hxx .tcc .inl .inc") ? 2 : 3;
}

/* Text from perf says where lines are, but not where functions are. Where several files are as
 * likely, a function gets none. */
static void borrow_files(const Profile *profile, Grouping *grouping) {
    int *ranks = NEW(int, profile->functions.count);
    ARRAY_EACH (frame, profile->frames) {
        Label *label = &grouping->labels.items[frame->function];
        if (!frame->file || profile->functions.items[frame->function].file)
            continue;
        Text file = profile_text(profile, frame->file);
        int rank = file.start == label->file ? 0 : rank_as_home(file);
        if (rank >= ranks[frame->function])
            label->file = rank > ranks[frame->function] ? file.start : NULL;
        ranks[frame->function] = MAX(ranks[frame->function], rank);
    }
    free(ranks);
}

static void sort_frames(Sorter *sorter) {
    const Profile *profile = sorter->profile;
    Grouping *grouping = sorter->grouping;
    if (grouping->group == GROUP_FUNCTION) {
        ARRAY_EACH (function, profile->functions)
            ARRAY_PUSH(grouping->labels, function_label(profile, function));
        borrow_files(profile, grouping);
        sorter_mark_indirect_headers(sorter);
    }
    if (grouping->group == GROUP_LINE) {
        /* Growing step by step would copy and index the rows several times over. */
        ARRAY_RESERVE(grouping->labels, profile->frames.count + 1);
        id_index_reserve(&sorter->lines, profile->frames.count);
    }
    grouping->row_of_frame = ids_new(profile->frames.count);
    for (FrameId frame = 0; frame < profile->frames.count; frame++)
        grouping->row_of_frame[frame] = row_of(sorter, frame);
}

/* A second process with the same name and pid, or thread with the same name alone, is numbered. */
static RowId add_task_row(Sorter *sorter, const TaskRow *row) {
    Buffer *name = &sorter->name;
    buffer_clear(name);
    buffer_add_string(name, row->name);
    if (!name->length)
        return placeholder(sorter, "(not named)");
    if (row->namesakes)
        buffer_printf(name, " #%u", row->namesakes + 1);
    LabelTask *task = ARENA_NEW(&sorter->grouping->names.arena, LabelTask, 1);
    *task = row->task;
    if (task->parent)
        task->parent = arena_copy(&sorter->grouping->names.arena, text_of(task->parent));
    return sorter_row(sorter, buffer_text(name),
                      (Label){.task = task, .file = optional_string(sorter->profile, row->source)});
}

static RowId row_by_task(Sorter *sorter, TaskId task, TaskRows *found) {
    const Profile *profile = sorter->profile;
    Group group = sorter->grouping->group;
    const RecordedProcess *process = profile_process(profile, task);
    if (group_is_of_units(group))
        return sorter_row_of_unit(sorter, task);
    if (group == GROUP_THREAD || (group == GROUP_PROGRAM && process))
        return sorter_row_or(sorter, profile_text(profile, profile->tasks.items[task].name),
                             "(not named)");
    if (!found->row_of_task)
        *found = task_rows_create(profile, group == GROUP_TASK ? GROUP_TASK : GROUP_PROCESS);
    const TaskRow *row = &found->rows.items[found->row_of_task[task]];
    return group == GROUP_PROGRAM
               ? sorter_row_or(sorter, (Text){row->name, row->task.name_length}, "(not named)")
               : add_task_row(sorter, row);
}

static void sort_tasks(Sorter *sorter) {
    const Profile *profile = sorter->profile;
    TaskRows found = {0};
    RowId *rows = sorter->grouping->row_of_task = ids_new(profile->tasks.count);
    ARRAY_EACH (sample, profile->samples)
        if (rows[sample->task] == NO_ID)
            rows[sample->task] = row_by_task(sorter, sample->task, &found);
    task_rows_free(&found);
}

static const char *remainder_name(const Profile *profile, Group group) {
    if (group == GROUP_INSTANCE ||
        (group == GROUP_TEMPLATE && profile_has_flag(profile, FUNCTION_TEMPLATE)))
        return "(outside templates)";
    if (group == GROUP_HEADER)
        return "(outside headers)";
    if (group == GROUP_OPTIMISED)
        return "(outside optimisation)";
    return group_is_of_phases(group) ? "(unattributed)" : "(no frames)";
}

Grouping *grouping_create(const Profile *profile, Group group, Pattern *capture) {
    Grouping *grouping = NEW(Grouping, 1);
    grouping->group = group;
    string_pool_init(&grouping->names);
    Sorter sorter = {.profile = profile, .grouping = grouping, .capture = capture};
    sorter.row_of_string = ids_new(profile->strings.texts.count);
    if (group_is_by_task(group))
        sort_tasks(&sorter);
    else
        sort_frames(&sorter);
    sorter_sort_graph(&sorter);
    grouping->remainder = placeholder(&sorter, remainder_name(profile, group));
    buffer_free(&sorter.name);
    ARRAY_FREE(sorter.row_of_name);
    free(sorter.row_of_string);
    id_index_free(&sorter.lines);
    return grouping;
}

void grouping_free(Grouping *grouping) {
    ARRAY_FREE(grouping->labels);
    free(grouping->row_of_frame);
    free(grouping->row_of_task);
    free(grouping->row_in_graph);
    string_pool_free(&grouping->names);
    id_map_free(&grouping->row_of_key);
    free(grouping);
}

RowId grouping_find(Grouping *grouping, uint64_t key) {
    if (!grouping->row_of_key.count)
        for (RowId row = 0; row < grouping->labels.count; row++)
            id_map_set(&grouping->row_of_key, grouping->labels.items[row].key, row);
    return id_map_get(&grouping->row_of_key, key);
}

RowList grouping_find_named(const Grouping *grouping, const char *name) {
    static bool (*const TESTS[])(const Label *, const char *) = {label_is_named,
                                                                 label_is_nearly_named};
    RowList rows = {0};
    for (size_t test = 0; name && !rows.count && test < COUNT_OF(TESTS); test++)
        for (RowId row = 0; row < grouping->labels.count; row++)
            if (TESTS[test](&grouping->labels.items[row], name))
                ARRAY_PUSH(rows, row);
    return rows;
}
