#include "parsers/formats/perf/data/sources.h"

#include "parsers/formats/recording/programs.h"
#include "parsers/shared/paths.h"

bool works_on_source(Text name) {
    Role role = program_role(name);
    return role == ROLE_DRIVER || role == ROLE_COMPILER || role == ROLE_RUSTC;
}

Text source_in_command(Text words) {
    Text source = text_of("");
    size_t count = 0;
    bool follows_compiler = false;
    while (words.length) {
        Text word = text_take_until(&words, '\0');
        Role role = program_role(word);
        if (!follows_compiler && (role == ROLE_MAKE || role == ROLE_NINJA || role == ROLE_CMAKE))
            break;
        if (follows_compiler && (path_is_source(word) || text_ends_with(word, ".rs"))) {
            source = word;
            count++;
        }
        follows_compiler |= works_on_source(word);
    }
    return count == 1 ? source : text_of("");
}

static bool compiles(const Profile *profile, TaskId id) {
    return works_on_source(profile_text(profile, profile->tasks.items[id].name));
}

/* If a system-wide recording holds several compiles, it is unknown which one the source belongs to,
 * so none gets it. */
void give_source_to_compilers(Profile *profile, StringId source) {
    int64_t first = ABSENT;
    for (TaskId id = 0; source && id < profile->tasks.count; id++) {
        const Task *task = &profile->tasks.items[id];
        if (!compiles(profile, id) || compiles(profile, task->parent))
            continue;
        if (first != ABSENT && first != task->pid)
            return;
        first = task->pid;
    }
    for (TaskId id = 0; source && id < profile->tasks.count; id++)
        if (compiles(profile, id))
            profile->tasks.items[id].source = source;
}
