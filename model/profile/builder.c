/* Interning: strings, functions, frames, stacks, tasks, samples and arcs. */
#include "model/profile/builder_state.h"

#include "model/base/hash.h"
#include "model/base/id_map.h"
#include "model/profile/limits.h"

enum { LINES_TOGETHER = 8, LISTED_ARCS = 12 };

static void begin(Builder *builder, Error *error) {
    *builder = (Builder){.profile = NEW(Profile, 1), .error = error};
    builder->profile->period = NO_PERIOD;
    string_pool_init(&builder->profile->strings);
    ARRAY_PUSH(builder->profile->stacks, (Stack){ROOT_STACK, NO_ID});
    ARRAY_PUSH(builder->links, (StackLinks){ROOT_STACK, NO_ID, NO_ID, 0});
    builder_named_task(builder, 0);
}

static void free_indexes(Builder *builder) {
    ARRAY_FREE(builder->links);
    ARRAY_FREE(builder->outermost);
    ARRAY_FREE(builder->last_arcs);
    ARRAY_FREE(builder->earlier_arcs);
    ARRAY_FREE(builder->first_namesakes);
    id_index_free(&builder->later_namesakes);
    id_index_free(&builder->frames);
    id_index_free(&builder->tasks);
    id_index_free(&builder->later_children);
    id_index_free(&builder->later_samples);
    id_index_free(&builder->later_arcs);
}

Builder *builder_create(Error *error) {
    Builder *builder = NEW(Builder, 1);
    begin(builder, error);
    return builder;
}

Profile *builder_finish(Builder *builder) {
    Profile *profile = builder->profile;
    if (error_is_set(builder->error)) {
        profile_free(profile);
        profile = NULL;
    }
    free_indexes(builder);
    free(builder);
    return profile;
}

void builder_start_over(Builder *builder) {
    profile_free(builder->profile);
    free_indexes(builder);
    begin(builder, builder->error);
}

Profile *builder_profile(Builder *builder) {
    return builder->profile;
}

static bool has_room(Builder *builder, size_t count, const char *items) {
    return count < LIMIT_ITEMS ||
           error_set(builder->error, "more than %d distinct %s; record a shorter run", LIMIT_ITEMS,
                     items);
}

StringId builder_string(Builder *builder, Text text) {
    StringPool *strings = &builder->profile->strings;
    return has_room(builder, strings->texts.count, "names") ? string_pool_intern(strings, text) : 0;
}

static FrameId add_frame(Builder *builder, Frame frame) {
    ARRAY_PUSH(builder->profile->frames, frame);
    return (FrameId)builder->profile->frames.count - 1;
}

/* Whether the two are the same function. If so, `known` gains the flags of `function`. */
static bool absorbs(Function *known, const Function *function) {
    bool same = known->name == function->name && known->module == function->module &&
                known->file == function->file && known->line == function->line &&
                known->variant == function->variant;
    if (same)
        known->flags |= function->flags;
    return same;
}

FunctionId builder_function(Builder *builder, const Function *function) {
    Profile *profile = builder->profile;
    ARRAY_FILL_TO(builder->first_namesakes, (size_t)function->name + 1, NO_ID);
    FunctionId *first = &builder->first_namesakes.items[function->name];
    if (*first != NO_ID && absorbs(&profile->functions.items[*first], function))
        return *first;
    uint64_t hash = hash_pair(id_pair(function->name, function->module),
                              id_pair(function->file, function->line ^ function->variant));
    IdProbe probe = id_index_probe(&builder->later_namesakes, hash);
    for (FunctionId id;
         *first != NO_ID && (id = id_index_next(&builder->later_namesakes, &probe)) != NO_ID;)
        if (absorbs(&profile->functions.items[id], function))
            return id;
    if (!has_room(builder, profile->functions.count, "functions"))
        return 0;
    FunctionId id = (FunctionId)profile->functions.count;
    Function added = *function;
    added.symbol = added.symbol ? added.symbol : added.name;
    added.entry = add_frame(builder, (Frame){id, added.file, added.line});
    ARRAY_PUSH(profile->functions, added);
    if (*first == NO_ID)
        *first = id;
    else
        id_index_insert(&builder->later_namesakes, &probe, id);
    return id;
}

FunctionId builder_unlisted(Builder *builder) {
    StringId name = builder_string(builder, text_of("(not listed)"));
    return builder_function(builder, &(Function){.name = name, .flags = FUNCTION_UNLISTED});
}

FrameId builder_entry(Builder *builder, FunctionId function) {
    return builder->profile->functions.items[function].entry;
}

FrameId builder_named_frame(Builder *builder, Text name) {
    Function function = {.name = builder_string(builder, name)};
    return builder_entry(builder, builder_function(builder, &function));
}

FrameId builder_frame(Builder *builder, FunctionId function, StringId file, uint32_t line) {
    Profile *profile = builder->profile;
    const Function *owner = &profile->functions.items[function];
    if (owner->file == file && owner->line == line)
        return owner->entry;
    /* Nearby lines are usually looked up together, so they hash to adjacent slots. */
    uint64_t hash =
        hash_pair(function, id_pair(file, line / LINES_TOGETHER)) + line % LINES_TOGETHER;
    IdProbe probe = id_index_probe(&builder->frames, hash);
    for (FrameId id; (id = id_index_next(&builder->frames, &probe)) != NO_ID;) {
        const Frame *known = &profile->frames.items[id];
        if (known->function == function && known->file == file && known->line == line)
            return id;
    }
    if (!has_room(builder, profile->frames.count, "source lines"))
        return owner->entry;
    FrameId id = add_frame(builder, (Frame){function, file, line});
    id_index_insert(&builder->frames, &probe, id);
    return id;
}

void builder_define_at(Builder *builder, FunctionId id, StringId file, uint32_t line) {
    FrameId entry = builder_frame(builder, id, file, line);
    Function *function = &builder->profile->functions.items[id];
    function->entry = entry;
    function->file = file;
    function->line = line;
}

ModuleId builder_new_module(Builder *builder, StringId path) {
    ARRAY_PUSH(builder->profile->modules, (Module){.path = path});
    return (ModuleId)builder->profile->modules.count - 1;
}

FrameId builder_new_address(Builder *builder, FrameId place, Address address) {
    Profile *profile = builder->profile;
    if (!has_room(builder, profile->frames.count, "addresses"))
        return place;
    ARRAY_FILL_TO(profile->addresses, profile->frames.count, (Address){.module = NO_ID});
    ARRAY_PUSH(profile->addresses, address);
    return add_frame(builder, profile->frames.items[place]);
}

/* Returns the parent if a limit is reached. */
static StackId add_stack(Builder *builder, StackId parent, FrameId frame) {
    Profile *profile = builder->profile;
    uint32_t depth = builder->links.items[parent].depth + 1;
    if (depth > LIMIT_STACK_DEPTH) {
        error_set(builder->error, "a stack is more than %d frames deep; record shallower stacks",
                  LIMIT_STACK_DEPTH);
        return parent;
    }
    if (!has_room(builder, profile->stacks.count, "stacks"))
        return parent;
    ARRAY_PUSH(profile->stacks, (Stack){parent, frame});
    ARRAY_PUSH(builder->links, (StackLinks){ROOT_STACK, NO_ID, NO_ID, depth});
    return (StackId)profile->stacks.count - 1;
}

static StackId outermost_stack(Builder *builder, FrameId frame) {
    ARRAY_FILL_TO(builder->outermost, (size_t)frame + 1, ROOT_STACK);
    if (builder->outermost.items[frame] == ROOT_STACK)
        builder->outermost.items[frame] = add_stack(builder, ROOT_STACK, frame);
    return builder->outermost.items[frame];
}

StackId builder_stack(Builder *builder, StackId parent, FrameId frame) {
    if (parent == ROOT_STACK)
        return outermost_stack(builder, frame);
    const StackLinks *links = &builder->links.items[parent];
    if (links->first_frame == frame)
        return links->first_child;
    if (links->first_frame == NO_ID) {
        StackId id = add_stack(builder, parent, frame);
        builder->links.items[parent].first_child = id;
        builder->links.items[parent].first_frame = frame;
        return id;
    }
    const Stack *stacks = builder->profile->stacks.items;
    IdProbe probe = id_index_probe(&builder->later_children, hash_pair(parent, frame));
    for (StackId id; (id = id_index_next(&builder->later_children, &probe)) != NO_ID;) {
        __builtin_prefetch(&builder->links.items[id]); /* the next frame starts there */
        if (stacks[id].parent == parent && stacks[id].frame == frame)
            return id;
    }
    StackId id = add_stack(builder, parent, frame);
    if (id != parent)
        id_index_insert(&builder->later_children, &probe, id);
    return id;
}

StackId builder_named_stack(Builder *builder, Text name) {
    return builder_stack(builder, ROOT_STACK, builder_named_frame(builder, name));
}

void builder_task_ran(Builder *builder, TaskId task, Period period) {
    period_widen(&builder->profile->tasks.items[task].period, period);
    period_widen(&builder->profile->period, period);
}

void builder_process(Builder *builder, TaskId task, RecordedProcess process) {
    Profile *profile = builder->profile;
    ARRAY_FILL_TO(profile->processes, (size_t)task + 1, (RecordedProcess){.cpu = ABSENT});
    profile->processes.items[task] = process;
}

TaskId builder_task(Builder *builder, const Task *task) {
    Profile *profile = builder->profile;
    uint64_t ids = hash_pair(task->pid == ABSENT ? task->process_name : (uint64_t)task->pid,
                             (uint64_t)task->tid);
    IdProbe probe =
        id_index_probe(&builder->tasks, hash_pair(ids, id_pair(task->name, task->variant)));
    for (TaskId id; (id = id_index_next(&builder->tasks, &probe)) != NO_ID;) {
        Task *known = &profile->tasks.items[id];
        if (known->name != task->name || known->pid != task->pid || known->tid != task->tid ||
            known->variant != task->variant ||
            (task->pid == ABSENT && known->process_name != task->process_name))
            continue;
        known->process_name = known->process_name ? known->process_name : task->process_name;
        known->source = known->source ? known->source : task->source;
        known->parent = known->parent ? known->parent : task->parent;
        builder_task_ran(builder, id, task->period);
        return id;
    }
    if (!has_room(builder, profile->tasks.count, "threads"))
        return 0;
    id_index_insert(&builder->tasks, &probe, (TaskId)profile->tasks.count);
    ARRAY_PUSH(profile->tasks, *task);
    period_widen(&profile->period, task->period);
    return (TaskId)profile->tasks.count - 1;
}

TaskId builder_named_task(Builder *builder, StringId name) {
    Task task = task_named(name);
    return builder_task(builder, &task);
}

SampleId builder_new_sample(Builder *builder, StackId stack, TaskId task) {
    Profile *profile = builder->profile;
    if (!has_room(builder, profile->samples.count, "samples"))
        return 0;
    ARRAY_PUSH(profile->samples, (Sample){stack, task});
    return (SampleId)profile->samples.count - 1;
}

SampleId builder_sample(Builder *builder, StackId stack, TaskId task) {
    const Profile *profile = builder->profile;
    SampleId *first = &builder->links.items[stack].first_sample;
    if (*first == NO_ID)
        *first = builder_new_sample(builder, stack, task);
    if (profile->samples.items[*first].task == task)
        return *first;
    IdProbe probe = id_index_probe(&builder->later_samples, hash_pair(stack, task));
    for (SampleId id; (id = id_index_next(&builder->later_samples, &probe)) != NO_ID;)
        if (profile->samples.items[id].stack == stack && profile->samples.items[id].task == task)
            return id;
    SampleId id = builder_new_sample(builder, stack, task);
    id_index_insert(&builder->later_samples, &probe, id);
    return id;
}

ArcId builder_new_arc(Builder *builder, FrameId caller, FunctionId callee, TaskId task) {
    Profile *profile = builder->profile;
    if (!has_room(builder, profile->arcs.count, "call arcs"))
        return 0;
    ARRAY_PUSH(profile->arcs, (Arc){caller, callee, task});
    return (ArcId)profile->arcs.count - 1;
}

ArcId builder_arc(Builder *builder, FrameId caller, FunctionId callee, TaskId task) {
    Profile *profile = builder->profile;
    ARRAY_FILL_TO(builder->last_arcs, (size_t)caller + 1, NO_ID);
    ArcId *last = &builder->last_arcs.items[caller];
    size_t listed = 0;
    for (ArcId id = *last; id != NO_ID; id = builder->earlier_arcs.items[id], listed++)
        if (profile->arcs.items[id].callee == callee && profile->arcs.items[id].task == task)
            return id;
    IdProbe probe = id_index_probe(&builder->later_arcs, hash_pair(id_pair(task, caller), callee));
    for (ArcId id;
         listed == LISTED_ARCS && (id = id_index_next(&builder->later_arcs, &probe)) != NO_ID;)
        if (profile->arcs.items[id].caller == caller && profile->arcs.items[id].callee == callee &&
            profile->arcs.items[id].task == task)
            return id;
    size_t count = profile->arcs.count;
    ArcId id = builder_new_arc(builder, caller, callee, task);
    if (id != count)
        return id;
    ARRAY_FILL_TO(builder->earlier_arcs, count, NO_ID);
    ARRAY_PUSH(builder->earlier_arcs, *last);
    if (listed == LISTED_ARCS)
        id_index_insert(&builder->later_arcs, &probe, id);
    else
        *last = id;
    return id;
}
