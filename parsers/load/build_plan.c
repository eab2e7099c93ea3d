#include "parsers/load/build_plan.h"

#include "model/query/names.h"
#include "parsers/native/files.h"
#include "parsers/shared/paths.h"

#include <unistd.h>

/* One build file. Each object is keyed by its path starting at the target's folder. */
typedef struct {
    StringPool objects; /* or, for TargetDirectories.txt, the targets' folders */
} Listing;

typedef struct {
    uint32_t listing; /* NO_ID when there is none */
    bool is_begun, is_removed;
} Target;

struct BuildPlan {
    const char *directory;
    StringPool listing_paths, target_paths; /* an id is one more than an index */
    ARRAY(Listing) listings;
    ARRAY(Target) targets;
    Buffer path;
};

BuildPlan *build_plan_create(const char *directory) {
    BuildPlan *plan = NEW(BuildPlan, 1);
    plan->directory = directory;
    string_pool_init(&plan->listing_paths);
    string_pool_init(&plan->target_paths);
    return plan;
}

void build_plan_free(BuildPlan *plan) {
    ARRAY_EACH (listing, plan->listings)
        string_pool_free(&listing->objects);
    ARRAY_FREE(plan->listings);
    ARRAY_FREE(plan->targets);
    string_pool_free(&plan->listing_paths);
    string_pool_free(&plan->target_paths);
    buffer_free(&plan->path);
    free(plan);
}

static Text from_target_on(Text path) {
    Text folder = name_target_folder(path);
    return text_from(path, folder.length - text_base_name(folder).length);
}

static bool ends_word(char c) {
    return is_blank(c) || c == '\n' || c == '\r' || c == ':' || c == '"' || c == '=';
}

/* Build files escape spaces and the like, each in a way of its own. */
static bool is_plain(Text path) {
    for (size_t i = 0; i < path.length; i++)
        if (ends_word(path.start[i]) || strchr("$#\\", path.start[i]))
            return false;
    return true;
}

/* What a listing keeps of one word in its file; empty for most. */
typedef Text KeepWord(Text word);

static Text keep_object(Text word) {
    Text stem = word;
    bool is_object = text_take_object_ending(&stem) && name_target_folder(word).length;
    return is_object && is_plain(from_target_on(word)) ? from_target_on(word) : text_of("");
}

static Text keep_target(Text word) {
    return text_ends_with(word, ".dir") ? text_base_name(word) : text_of("");
}

static void list_words(Text text, KeepWord *keep, Listing *listing) {
    while (text.length) {
        size_t length = 0;
        while (length < text.length && !ends_word(text.start[length]))
            length++;
        Text kept = keep(text_before(text, length));
        if (kept.length)
            string_pool_intern(&listing->objects, kept);
        text = text_from(text, length + 1);
    }
}

static const char *path_of(BuildPlan *plan, Text folder, const char *name) {
    buffer_clear(&plan->path);
    buffer_printf(&plan->path, "%s/%.*s/%s", plan->directory, TEXT_ARGS(folder), name);
    return buffer_string(&plan->path);
}

static uint32_t open_listing(BuildPlan *plan, Text folder, const char *name, KeepWord *keep) {
    const char *path = path_of(plan, folder, name);
    StringId known = string_pool_find(&plan->listing_paths, text_of(path));
    if (known != NO_ID)
        return known - 1;
    Buffer text = {0};
    bool exists = regular_file_read(path, &text);
    if (exists) {
        ARRAY_PUSH(plan->listings, (Listing){0});
        string_pool_init(&ARRAY_LAST(plan->listings).objects);
        list_words(buffer_text(&text), keep, &ARRAY_LAST(plan->listings));
    }
    buffer_free(&text);
    return exists ? string_pool_intern(&plan->listing_paths, text_of(path)) - 1 : NO_ID;
}

/* Finds the nearest listing in or above the folder, since a build may contain its dependencies'
 * builds. */
static uint32_t find_above(BuildPlan *plan, Text folder, const char *name, KeepWord *keep) {
    uint32_t listing = NO_ID;
    while (listing == NO_ID && folder.length && !text_is(folder, "/")) {
        folder = text_directory(folder);
        listing = open_listing(plan, folder, name, keep);
    }
    return listing;
}

static Target find_target(BuildPlan *plan, Text folder) {
    Target target = {.listing = open_listing(plan, folder, "build.make", keep_object)};
    if (target.listing == NO_ID)
        return (Target){.listing = find_above(plan, folder, "build.ninja", keep_object)};
    /* A target that is removed leaves its build.make behind. */
    uint32_t all = find_above(plan, folder, "CMakeFiles/TargetDirectories.txt", keep_target);
    Text name = text_base_name(folder);
    target.is_removed = all != NO_ID && is_plain(name) &&
                        string_pool_find(&plan->listings.items[all].objects, name) == NO_ID;
    return target;
}

/* NULL when the unit is in no target's folder. */
static Target *target_of(BuildPlan *plan, Text unit) {
    Text folder = name_target_folder(unit);
    if (!folder.length)
        return NULL;
    size_t index = string_pool_intern(&plan->target_paths, folder) - 1;
    if (index == plan->targets.count)
        ARRAY_PUSH(plan->targets, find_target(plan, folder));
    return &plan->targets.items[index];
}

static bool lists(BuildPlan *plan, const Listing *listing, Text unit) {
    static const char *const ENDINGS[] = {".o", ".obj"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        buffer_clear(&plan->path);
        buffer_printf(&plan->path, "%.*s%s", TEXT_ARGS(from_target_on(unit)), ENDINGS[i]);
        if (string_pool_find(&listing->objects, buffer_text(&plan->path)) != NO_ID)
            return true;
    }
    return false;
}

bool build_plan_drops(BuildPlan *plan, Text unit) {
    const Target *target = target_of(plan, unit);
    if (!target || target->listing == NO_ID)
        return false;
    const Listing *listing = &plan->listings.items[target->listing];
    /* Only the trace of a source file is named after its object, so only those can be looked up. */
    return target->is_removed || (path_is_source(unit) && is_plain(from_target_on(unit)) &&
                                  listing->objects.texts.count > 1 && !lists(plan, listing, unit));
}

void build_plan_mark_begun(BuildPlan *plan, Text unit) {
    Target *target = target_of(plan, unit);
    if (target)
        target->is_begun = true;
}

void build_plan_list_units(BuildPlan *plan, StringPool *names) {
    uint32_t top = open_listing(plan, text_of(""), "build.ninja", keep_object);
    if (top == NO_ID || plan->listings.items[top].objects.texts.count == 1)
        return;
    string_pool_init(names);
    ARRAY_EACH (object, plan->listings.items[top].objects.texts) {
        Text name = text_base_name(*object);
        text_take_object_ending(&name);
        string_pool_intern(names, name);
    }
}

static size_t count_unbuilt_in(const BuildPlan *plan, uint32_t index, Buffer *first) {
    StringPool names;
    string_pool_init(&names);
    ARRAY(Text) folders = {0}; /* by the id of a begun target's name, less one */
    for (uint32_t id = 0; id < plan->targets.count; id++) {
        Text folder = string_pool_text(&plan->target_paths, id + 1);
        if (plan->targets.items[id].is_begun && plan->targets.items[id].listing == index &&
            string_pool_intern(&names, text_base_name(folder)) > folders.count)
            ARRAY_PUSH(folders, folder);
    }
    size_t count = 0;
    Buffer path = {0};
    ARRAY_EACH (object, plan->listings.items[index].objects.texts) {
        Text rest = *object;
        StringId name = string_pool_find(&names, text_take_until(&rest, '/'));
        if (!name || name > folders.count)
            continue;
        buffer_clear(&path);
        buffer_printf(&path, "%s/%.*s/%s", plan->directory, TEXT_ARGS(folders.items[name - 1]),
                      rest.start);
        if (access(buffer_string(&path), F_OK) != 0 && !count++ && !first->length)
            buffer_add(first, text_base_name(rest));
    }
    buffer_free(&path);
    ARRAY_FREE(folders);
    string_pool_free(&names);
    return count;
}

size_t build_plan_count_unbuilt(const BuildPlan *plan, Buffer *first) {
    size_t count = 0;
    for (uint32_t index = 0; index < plan->listings.count; index++)
        count += count_unbuilt_in(plan, index, first);
    return count;
}
