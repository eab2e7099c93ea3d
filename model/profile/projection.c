#include "model/profile/projection.h"

#include "model/profile/merge.h"

typedef enum { UNOPENED, OPEN, LOST } Availability;

typedef struct {
    const Profile *profile;
    Builder *builder;
    Progress *progress;
    Availability *modules;
    Buffer file;
} Locating;

bool profile_can_locate(const Profile *profile) {
    ARRAY_EACH (module, profile->modules)
        if (module->locator)
            return true;
    return false;
}

static FrameId place_at_entry(void *builder, FrameId frame __attribute__((unused)),
                              FunctionId function) {
    return builder_entry(builder, function);
}

Profile *project_onto_functions(const Profile *profile) {
    /* It is smaller than the original, so it passes no limit. */
    Error error = {0};
    Builder *builder = builder_create(&error);
    merge_without_addresses(builder, profile, (FramePlacer){place_at_entry, builder});
    return builder_finish(builder);
}

static Locator *open_locator(Locating *locating, ModuleId id) {
    const Module *module = &locating->profile->modules.items[id];
    if (module->locator && locating->modules[id] == UNOPENED)
        locating->modules[id] = locator_open(module->locator) ? OPEN : LOST;
    return locating->modules[id] == OPEN ? module->locator : NULL;
}

static FrameId place_at_line(void *context, FrameId frame, FunctionId function) {
    Locating *locating = context;
    const Profile *profile = locating->profile;
    const Address *address = profile_address(profile, frame);
    Locator *locator =
        progress_step(locating->progress, 1) ? open_locator(locating, address->module) : NULL;
    Text name = profile_text(profile, profile_function_of(profile, frame)->symbol);
    uint32_t line = locator ? locator_find_line(locator, address, name, &locating->file) : 0;
    if (!line)
        return builder_entry(locating->builder, function);
    StringId file = builder_string(locating->builder, buffer_text(&locating->file));
    return builder_frame(locating->builder, function, file, line);
}

Profile *project_onto_lines(const Profile *profile, Progress *progress, Error *error) {
    Locating locating = {
        profile, builder_create(error), progress, NEW(Availability, profile->modules.count), {0}};
    for (FrameId frame = 0; frame < profile->addresses.count; frame++)
        progress_expect(progress, profile_address(profile, frame) != NULL);
    merge_without_addresses(locating.builder, profile, (FramePlacer){place_at_line, &locating});
    for (ModuleId id = 0; id < profile->modules.count; id++) {
        if (locating.modules[id] != LOST)
            continue;
        builder_profile(locating.builder)->modules.items[id].lines = LINES_LOST;
        builder_warn(locating.builder,
                     "%s was overwritten after the profile was opened, so its source lines are "
                     "unknown. Record it again.",
                     profile_string(profile, profile->modules.items[id].path));
    }
    if (progress_cancelled(progress))
        error_set(error, "interrupted");
    free(locating.modules);
    buffer_free(&locating.file);
    return builder_finish(locating.builder);
}
