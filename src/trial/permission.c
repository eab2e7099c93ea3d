#include "src/trial/trial.h"

#include "parsers/formats/recording/programs.h"
#include "parsers/includes/source_files.h"
#include "parsers/native/files.h"
#include "src/system/seal.h"

#include <sys/utsname.h>
#include <unistd.h>

#define RECORD_AGAIN "record the build again"

static bool is_own_file(const char *path, Error *error) {
    struct stat status;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return error_set(error,
                         "a trial runs commands, so it takes a recording only from its own file");
    return status.st_uid == geteuid() ||
           error_set(error,
                     "%s belongs to another user, so its commands are not run; " RECORD_AGAIN,
                     path);
}

static bool is_of_this_host(const Profile *profile, Error *error) {
    struct utsname machine;
    uname(&machine);
    ARRAY_EACH (fact, profile->facts)
        if (text_is(profile_text(profile, fact->name), "host") &&
            !text_is(profile_text(profile, fact->value), machine.nodename))
            return error_set(error,
                             "it was recorded on another machine, %.100s, so its commands are not "
                             "run; " RECORD_AGAIN " here",
                             profile_string(profile, fact->value));
    return true;
}

static bool is_sealed(const Profile *profile, const CompiledUnit *unit, Text key, Error *error) {
    const RecordedProcess *process = profile_process(profile, unit->task);
    Text program = include_graph_text(&profile->includes, unit->program);
    Buffer command = {0};
    for (uint32_t i = 0; i < process->word_count; i++) {
        buffer_add(&command, profile_text(profile, process->words[i]));
        buffer_add_byte(&command, '\0');
    }
    Seal seal = seal_command(key, program, profile_text(profile, process->directory),
                             buffer_text(&command));
    buffer_free(&command);
    if (!text_is(include_graph_text(&profile->includes, unit->seal), seal.text))
        return error_set(error,
                         "this user did not record it on this machine, or it was edited, so its "
                         "commands are not run; " RECORD_AGAIN);
    return program_is_gcc(program) || program_is_clang(program) ||
           error_set(error, "%s is no compiler, so it is not run", program.start);
}

static bool is_unchanged(const IncludeGraph *graph, FileId id, Buffer *content, Error *error) {
    const GraphFile *file = &graph->files.items[id];
    bool is_there = regular_file_read(include_graph_text(graph, file->path).start, content);
    /* One that was empty, or too large to scan, has no digest. */
    bool is_same = file->digest ? source_digest(buffer_text(content)) == file->digest
                                : !content->length || content->length > LARGEST_SCANNED;
    return (is_there && is_same) ||
           error_set(error, "%s has %s since it was recorded; " RECORD_AGAIN,
                     include_graph_name(graph, id).start, is_there ? "changed" : "gone");
}

bool trial_is_allowed(const TrialPlan *plan, const char *path, Error *error) {
    if (!is_own_file(path, error) || !is_of_this_host(plan->profile, error))
        return false;
    const IncludeGraph *graph = &plan->profile->includes;
    Buffer key = {0};
    Buffer content = {0};
    bool *is_checked = NEW(bool, graph->files.count);
    if (!seal_find_key(&key))
        error_set(error,
                  "without the key in ~/.local/state/proftui, nothing shows who recorded "
                  "this; set XDG_STATE_HOME to a directory that you can write, and " RECORD_AGAIN);
    ARRAY_EACH (each, plan->units) {
        const CompiledUnit *unit = each->unit;
        bool is_sound =
            !error_is_set(error) && is_sealed(plan->profile, unit, buffer_text(&key), error);
        for (const FileRead *read = unit->reads; is_sound && read < unit->reads + unit->read_count;
             read++) {
            is_sound = is_checked[read->file] || is_unchanged(graph, read->file, &content, error);
            is_checked[read->file] = true;
        }
    }
    free(is_checked);
    buffer_free(&content);
    buffer_free(&key);
    return !error_is_set(error);
}
