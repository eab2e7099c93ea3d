/* Makes the copy of a profile in which each address has been looked up in its module's locator. */
#include "model/profile/projection.h"

#include "model/base/hash.h"
#include "model/base/id_map.h"
#include "model/profile/merge.h"

typedef enum { UNOPENED, OPEN, LOST } Availability;
#define SEVERAL (NO_ID - 1)

typedef struct {
    const Profile *profile;
    Builder *builder;
    Progress *progress;
    bool with_marks, has_missed_a_file;
    Availability *modules;
    FrameId *copies;     /* of the frames that have addresses */
    IdMap by_definition; /* the builder's functions, or SEVERAL */
    IdMap scopes;        /* by parent and frame */
    IdMap marked;
} Locating;

static Scopes find_scopes(Locating *locating, FrameId frame, bool with_marks) {
    const Profile *profile = locating->profile;
    const Address *address = profile_address(profile, frame);
    const Module *module = &profile->modules.items[address->module];
    const Locator *locator = module->locator;
    Availability *state = &locating->modules[address->module];
    if (module->lines != LINES_PRESENT || progress_cancelled(locating->progress))
        return (Scopes){0};
    if (*state == UNOPENED)
        *state = locator->kind->open(locator->state) ? OPEN : LOST;
    Text name = profile_text(profile, profile_function_of(profile, frame)->symbol);
    uint64_t linked = 0;
    return *state == OPEN && locator->kind->link(locator->state, address, name, &linked)
               ? locator->kind->find_scopes(locator->state, linked, with_marks)
               : (Scopes){0};
}

static uint64_t definition_of(const Scope *scope, StringId module) {
    return hash_pair(hash_pair(hash_text(scope->name), hash_text(scope->home)),
                     id_pair(module, scope->first_line));
}

/* Records where a function is defined, so that its inlined copies join its row unless several
 * functions share the definition. A part or clone such as f.cold shares the definition too, and is
 * told apart by its symbol. */
static void define(Locating *locating, FunctionId id, const Scope *scope) {
    Builder *builder = locating->builder;
    const Profile *copy = builder_profile(builder);
    const Function *function = &copy->functions.items[id];
    if (function->file || !scope->home.length)
        return;
    if (text_equal(profile_text(copy, function->symbol), scope->symbol) ||
        text_equal(profile_text(copy, function->symbol), scope->name) ||
        (text_equal(profile_text(copy, function->name), scope->name) &&
         !text_contains(profile_text(copy, function->symbol), "."))) {
        uint64_t key = definition_of(scope, function->module);
        bool is_first = id_map_get(&locating->by_definition, key) == NO_ID;
        id_map_set(&locating->by_definition, key, is_first ? id : SEVERAL);
    }
    builder_define_at(builder, id, builder_string(builder, scope->home), scope->first_line);
}

static FunctionId inlined_function(Locating *locating, const Scope *scope, StringId module) {
    Builder *builder = locating->builder;
    uint64_t key = definition_of(scope, module);
    FunctionId id = id_map_get(&locating->by_definition, key);
    if (id < SEVERAL)
        return id;
    Text name = scope->name.length ? scope->name : text_of(UNKNOWN_SYMBOL);
    Function function = {.name = builder_string(builder, name),
                         .symbol = builder_string(builder, scope->symbol),
                         .full_name = builder_string(builder, scope->full_name),
                         .module = module,
                         .file = builder_string(builder, scope->home),
                         .line = scope->first_line,
                         .variant = NO_ID, /* never equal to a non-inlined function */
                         .flags = FUNCTION_INLINED};
    id = builder_function(builder, &function);
    id_map_set(&locating->by_definition, key, id);
    return id;
}

static FrameId add_line(Locating *locating, FunctionId function, const Scope *scope) {
    Builder *builder = locating->builder;
    Frame place = {function, builder_string(builder, scope->file), scope->line};
    FrameId frame = builder_frame(builder, function, place.file, place.line);
    Profile *copy = builder_profile(builder);
    if (locating->with_marks && place.line &&
        id_map_number(&locating->marked, frame) == copy->marked_lines.count)
        ARRAY_PUSH(copy->marked_lines, (MarkedLine){place, scope->mark});
    return frame;
}

static StackId add_scope(Locating *locating, StackId parent, FrameId frame) {
    Profile *copy = builder_profile(locating->builder);
    ARRAY_FILL_TO(copy->scopes, 1, (Stack){ROOT_STACK, NO_ID});
    StackId id = 1 + id_map_number(&locating->scopes, id_pair(parent, frame));
    ARRAY_FILL_TO(copy->scopes, (size_t)id + 1, (Stack){parent, frame});
    return id;
}

static FrameId keep_address(void *context, FrameId frame, FrameId line) {
    Locating *locating = context;
    return locating->copies[frame] = builder_new_address(
               locating->builder, line, *profile_address(locating->profile, frame));
}

static void locate(Locating *locating, FrameId original) {
    Scopes scopes = find_scopes(locating, original, locating->with_marks);
    Profile *copy = builder_profile(locating->builder);
    FrameId frame = locating->copies[original];
    if (scopes.missing_file && !locating->has_missed_a_file)
        builder_note(locating->builder,
                     "Split debug information such as %s is not where it was built, so functions "
                     "that were inlined there are unknown.",
                     scopes.missing_file);
    locating->has_missed_a_file |= scopes.missing_file != NULL;
    if (!scopes.count || !profile_address(copy, frame))
        return;
    FunctionId host = copy->frames.items[frame].function;
    StringId module = copy->functions.items[host].module;
    FrameId line = NO_ID;
    StackId innermost = ROOT_STACK;
    for (size_t i = 0; i < scopes.count; i++) {
        const Scope *scope = &scopes.items[i];
        line = add_line(locating, i ? inlined_function(locating, scope, module) : host, scope);
        innermost = scopes.count > 1 ? add_scope(locating, innermost, line) : ROOT_STACK;
    }
    copy->frames.items[frame].file = copy->frames.items[line].file;
    copy->frames.items[frame].line = copy->frames.items[line].line;
    copy->addresses.items[frame].scope = innermost;
    copy->addresses.items[frame].is_inlined = innermost != ROOT_STACK;
}

/* Every real function is defined first, so that its inlined copies find it. */
static void locate_all(Locating *locating) {
    const Profile *profile = locating->profile;
    const Profile *copy = builder_profile(locating->builder);
    for (FrameId frame = 0; frame < profile->addresses.count; frame++) {
        FunctionId function = profile->frames.items[frame].function;
        if (!profile_address(profile, frame) || copy->functions.items[function].file)
            continue;
        progress_step(locating->progress, 0);
        Scopes scopes = find_scopes(locating, frame, false);
        if (scopes.count)
            define(locating, function, scopes.items);
    }
    for (FrameId frame = 0; frame < profile->addresses.count; frame++)
        if (profile_address(profile, frame) && progress_step(locating->progress, 1))
            locate(locating, frame);
}

static void warn_of_lost_modules(const Locating *locating) {
    const Profile *profile = locating->profile;
    for (ModuleId id = 0; id < profile->modules.count; id++) {
        if (locating->modules[id] != LOST)
            continue;
        builder_profile(locating->builder)->modules.items[id].lines = LINES_LOST;
        builder_warn(locating->builder,
                     "%s was overwritten after the profile was opened, so its source lines are "
                     "unknown. Record it again.",
                     profile_string(profile, profile->modules.items[id].path));
    }
}

Profile *project_onto_lines(const Profile *profile, bool with_marks, Progress *progress,
                            Error *error) {
    Locating locating = {profile,
                         builder_create(error),
                         progress,
                         with_marks,
                         .modules = NEW(Availability, profile->modules.count),
                         .copies = ids_new(profile->frames.count)};
    for (FrameId frame = 0; frame < profile->addresses.count; frame++)
        progress_expect(progress, profile_address(profile, frame) != NULL);
    merge_placing_frames(locating.builder, profile,
                         (FramePlacer){.place = keep_address, .context = &locating});
    if (!error_is_set(error))
        locate_all(&locating);
    warn_of_lost_modules(&locating);
    if (progress_cancelled(progress))
        error_set(error, "interrupted");
    free(locating.modules);
    free(locating.copies);
    id_map_free(&locating.by_definition);
    id_map_free(&locating.scopes);
    id_map_free(&locating.marked);
    return builder_finish(locating.builder);
}
