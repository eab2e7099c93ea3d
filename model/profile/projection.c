#include "model/profile/projection.h"

#include "model/profile/merge.h"

/* Fractions of the self cost. Lighter functions are seldom on screen, and a lighter module is not
 * worth the time to unpack its debug file. */
#define LEAST_SURVEYED_FUNCTION 0.005
#define LEAST_SURVEYED_MODULE 0.1

bool profile_can_locate(const Profile *profile) {
    ARRAY_EACH (module, profile->modules)
        if (module->lines == LINES_PRESENT)
            return true;
    return false;
}

/* A report's totals and calls are of whole functions, and cannot be divided. */
bool profile_can_inline(const Profile *profile) {
    ARRAY_EACH (metric, profile->metrics)
        if (metric->printed.count)
            return false;
    return profile_can_locate(profile);
}

static void add_self_shares(const Profile *profile, double *functions, double *modules) {
    const Metric *metric = &profile->metrics.items[profile->default_metric];
    for (SampleId id = 0; id < metric->self.count; id++) {
        FrameId frame = profile_sample_frame(profile, id);
        if (!profile_address(profile, frame) || metric->self.items[id] <= 0)
            continue;
        double share = (double)metric->self.items[id] / (double)metric->magnitude;
        functions[profile->frames.items[frame].function] += share;
        modules[profile_address(profile, frame)->module] += share;
    }
}

void profile_survey_inlining(Profile *profile, Progress *progress) {
    if (!profile_can_inline(profile))
        return;
    double *functions = NEW(double, profile->functions.count);
    double *modules = NEW(double, profile->modules.count);
    add_self_shares(profile, functions, modules);
    for (FrameId frame = 0; frame < profile->addresses.count && !progress_cancelled(progress);
         frame++) {
        Address *address = &profile->addresses.items[frame];
        if (address->module == NO_ID || modules[address->module] < LEAST_SURVEYED_MODULE ||
            functions[profile->frames.items[frame].function] < LEAST_SURVEYED_FUNCTION)
            continue;
        const Module *module = &profile->modules.items[address->module];
        const Locator *locator = module->locator;
        Text name = profile_text(profile, profile_function_of(profile, frame)->symbol);
        uint64_t linked = 0;
        address->is_inlined = module->lines == LINES_PRESENT &&
                              locator->kind->link(locator->state, address, name, &linked) &&
                              locator->kind->is_inlined(locator->state, linked);
    }
    free(modules);
    free(functions);
}

typedef struct {
    const Profile *profile;
    Builder *builder;
    FrameId *inlined_code; /* by function */
    ARRAY(FrameId) callers;
    bool has_stacks;
} Projecting;

static FrameId drop_address(void *context, FrameId frame, FrameId line) {
    Projecting *projecting = context;
    if (!profile_frame_is_inlined(projecting->profile, frame))
        return line;
    FrameId *shared = &projecting->inlined_code[projecting->profile->frames.items[frame].function];
    if (*shared == NO_ID)
        *shared = builder_new_address(projecting->builder, line,
                                      (Address){.module = NO_ID, .is_inlined = true});
    return *shared;
}

Profile *project_onto_functions(const Profile *profile) {
    /* The copy is smaller than the original, so it cannot exceed a limit. */
    Error error = {0};
    Projecting projecting = {profile, builder_create(&error),
                             .inlined_code = ids_new(profile->functions.count)};
    merge_placing_frames(projecting.builder, profile,
                         (FramePlacer){.place = drop_address, .context = &projecting});
    free(projecting.inlined_code);
    return builder_finish(projecting.builder);
}

static FrameId move_into_scope(void *context, FrameId frame, FrameId line) {
    const Projecting *projecting = context;
    const Profile *located = projecting->profile;
    Address address = *profile_address(located, frame);
    if (address.scope) {
        Frame inner = located->frames.items[located->scopes.items[address.scope].frame];
        StringId file = builder_string(projecting->builder, profile_text(located, inner.file));
        line = builder_frame(projecting->builder, inner.function, file, inner.line);
    }
    address.is_inlined = false;
    return builder_new_address(projecting->builder, line, address);
}

static StackId add_inlining_callers(void *context, StackId stack, FrameId frame,
                                    const FrameId *copies) {
    Projecting *projecting = context;
    const Stack *scopes = projecting->profile->scopes.items;
    StackId innermost = profile_frame_scope(projecting->profile, frame);
    if (!innermost || !projecting->has_stacks)
        return stack;
    for (StackId id = scopes[innermost].parent; id; id = scopes[id].parent)
        ARRAY_PUSH(projecting->callers, copies[scopes[id].frame]);
    while (projecting->callers.count)
        stack = builder_stack(projecting->builder, stack,
                              projecting->callers.items[--projecting->callers.count]);
    return stack;
}

Profile *project_onto_scopes(const Profile *located, Error *error) {
    Projecting projecting = {located, .builder = builder_create(error)};
    ARRAY_EACH (metric, located->metrics)
        projecting.has_stacks |= metric->shape == SHAPE_STACKS;
    merge_placing_frames(projecting.builder, located,
                         (FramePlacer){move_into_scope, add_inlining_callers, &projecting});
    builder_profile(projecting.builder)->shows_scopes = true;
    ARRAY_FREE(projecting.callers);
    return builder_finish(projecting.builder);
}
