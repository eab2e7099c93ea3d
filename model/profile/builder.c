/* Interning: strings, functions, frames, stacks, samples and arcs. */
#include "model/profile/builder_state.h"

#include "model/base/hash.h"
#include "model/base/id_map.h"
#include "model/profile/limits.h"

Builder *builder_create(Error *error) {
    Builder *builder = NEW(Builder, 1);
    builder->error = error;
    builder->profile = NEW(Profile, 1);
    string_pool_init(&builder->profile->strings);
    ARRAY_PUSH(builder->profile->stacks, (Stack){ROOT_STACK, NO_ID});
    ARRAY_PUSH(builder->links, (StackLinks){ROOT_STACK, NO_ID, 0});
    return builder;
}

Profile *builder_finish(Builder *builder) {
    Profile *profile = builder->profile;
    if (error_is_set(builder->error)) {
        profile_free(profile);
        profile = NULL;
    }
    ARRAY_FREE(builder->links);
    id_index_free(&builder->functions);
    id_index_free(&builder->frames);
    id_index_free(&builder->later_children);
    id_index_free(&builder->later_samples);
    id_index_free(&builder->arcs);
    free(builder);
    return profile;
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

FunctionId builder_function(Builder *builder, const Function *function) {
    Profile *profile = builder->profile;
    uint64_t hash = hash_pair(id_pair(function->name, function->module),
                              id_pair(function->file, function->line ^ function->variant));
    IdProbe probe = id_index_probe(&builder->functions, hash);
    for (FunctionId id; (id = id_index_next(&builder->functions, &probe)) != NO_ID;) {
        Function *known = &profile->functions.items[id];
        if (known->name == function->name && known->module == function->module &&
            known->file == function->file && known->line == function->line &&
            known->variant == function->variant) {
            known->flags |= function->flags;
            return id;
        }
    }
    if (!has_room(builder, profile->functions.count, "functions"))
        return 0;
    FunctionId id = (FunctionId)profile->functions.count;
    Function added = *function;
    added.symbol = added.symbol ? added.symbol : added.name;
    added.entry = add_frame(builder, (Frame){id, added.file, added.line});
    ARRAY_PUSH(profile->functions, added);
    id_index_insert(&builder->functions, &probe, id);
    return id;
}

FunctionId builder_unlisted(Builder *builder) {
    StringId name = builder_string(builder, text_of("(not listed)"));
    return builder_function(builder, &(Function){.name = name, .flags = FUNCTION_UNLISTED});
}

FrameId builder_entry(Builder *builder, FunctionId function) {
    return builder->profile->functions.items[function].entry;
}

FrameId builder_frame(Builder *builder, FunctionId function, StringId file, uint32_t line) {
    Profile *profile = builder->profile;
    const Function *owner = &profile->functions.items[function];
    if (owner->file == file && owner->line == line)
        return owner->entry;
    IdProbe probe = id_index_probe(&builder->frames, hash_pair(function, id_pair(file, line)));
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

StackId builder_stack(Builder *builder, StackId parent, FrameId frame) {
    Profile *profile = builder->profile;
    StackId first = builder->links.items[parent].first_child;
    IdProbe probe = {0};
    if (first != ROOT_STACK) {
        if (profile->stacks.items[first].frame == frame)
            return first;
        probe = id_index_probe(&builder->later_children, hash_pair(parent, frame));
        for (StackId id; (id = id_index_next(&builder->later_children, &probe)) != NO_ID;)
            if (profile->stacks.items[id].parent == parent &&
                profile->stacks.items[id].frame == frame)
                return id;
    }
    uint32_t depth = builder->links.items[parent].depth + 1;
    if (depth > LIMIT_STACK_DEPTH) {
        error_set(builder->error, "a stack is more than %d frames deep; record shallower stacks",
                  LIMIT_STACK_DEPTH);
        return parent;
    }
    if (!has_room(builder, profile->stacks.count, "stacks"))
        return parent;
    StackId id = (StackId)profile->stacks.count;
    ARRAY_PUSH(profile->stacks, (Stack){parent, frame});
    ARRAY_PUSH(builder->links, (StackLinks){ROOT_STACK, NO_ID, depth});
    if (first == ROOT_STACK)
        builder->links.items[parent].first_child = id;
    else
        id_index_insert(&builder->later_children, &probe, id);
    return id;
}

SampleId builder_new_sample(Builder *builder, StackId stack, StringId thread) {
    Profile *profile = builder->profile;
    if (!has_room(builder, profile->samples.count, "samples"))
        return 0;
    ARRAY_PUSH(profile->samples, (Sample){stack, thread});
    return (SampleId)profile->samples.count - 1;
}

SampleId builder_sample(Builder *builder, StackId stack, StringId thread) {
    const Profile *profile = builder->profile;
    SampleId *first = &builder->links.items[stack].first_sample;
    if (*first == NO_ID)
        *first = builder_new_sample(builder, stack, thread);
    if (profile->samples.items[*first].thread == thread)
        return *first;
    IdProbe probe = id_index_probe(&builder->later_samples, hash_pair(stack, thread));
    for (SampleId id; (id = id_index_next(&builder->later_samples, &probe)) != NO_ID;)
        if (profile->samples.items[id].stack == stack &&
            profile->samples.items[id].thread == thread)
            return id;
    SampleId id = builder_new_sample(builder, stack, thread);
    id_index_insert(&builder->later_samples, &probe, id);
    return id;
}

ArcId builder_arc(Builder *builder, FrameId caller, FunctionId callee) {
    Profile *profile = builder->profile;
    IdProbe probe = id_index_probe(&builder->arcs, hash_pair(caller, callee));
    for (ArcId id; (id = id_index_next(&builder->arcs, &probe)) != NO_ID;)
        if (profile->arcs.items[id].caller == caller && profile->arcs.items[id].callee == callee)
            return id;
    if (!has_room(builder, profile->arcs.count, "call arcs"))
        return 0;
    ArcId id = (ArcId)profile->arcs.count;
    ARRAY_PUSH(profile->arcs, (Arc){caller, callee});
    id_index_insert(&builder->arcs, &probe, id);
    return id;
}
