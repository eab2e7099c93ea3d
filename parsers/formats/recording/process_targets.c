#include "parsers/formats/recording/process_log.h"

#include "model/query/names.h"
#include "parsers/formats/recording/arguments.h"

static StringId add_object(ProcessLog *log, const LoggedProcess *process, Text path,
                           Buffer *scratch) {
    const Profile *profile = builder_profile(log->parse->builder);
    path_resolve(profile_text(profile, process->facts.directory), path, scratch);
    return string_pool_intern(&log->names, buffer_text(scratch));
}

void process_log_note_objects(ProcessLog *log, LoggedProcess *process, Text words) {
    const LoggedProcess *parent =
        process->parent == NO_ID ? NULL : &log->processes.items[process->parent];
    if (parent && parent->is_whole)
        return;
    Buffer scratch = {0};
    if (work_is_compile(process->kind)) {
        Buffer usual = {0};
        Text name = text_base_name(string_pool_text(&log->names, process->source));
        buffer_printf(&usual, "%.*s.o",
                      TEXT_ARGS(text_before(name, text_find_last_byte(name, '.'))));
        Text output = arguments_value(words, "-o");
        process->object =
            add_object(log, process, output.length ? output : buffer_text(&usual), &scratch);
        buffer_free(&usual);
    }
    while (work_has_output(process->kind) && words.length) {
        Text word = take_argument(&words);
        if (!text_ends_with(word, ".lo") &&
            !text_take_object_ending(&(Text){word.start, word.length}))
            continue;
        /* A precompiled header is linked into nothing, but lies in its target's folder. */
        const Text paths[] = {word, name_target_folder(word)};
        for (size_t i = 0; i < COUNT_OF(paths) && paths[i].length; i++) {
            StringId object = add_object(log, process, paths[i], &scratch);
            if (id_map_get(&log->link_of_object, object) == NO_ID)
                id_map_set(&log->link_of_object, object,
                           (uint32_t)(process - log->processes.items));
        }
    }
    buffer_free(&scratch);
}

void process_log_target(const ProcessLog *log, const LoggedProcess *compile, Buffer *out) {
    uint32_t link = id_map_get(&log->link_of_object, compile->object);
    Text folder = name_target_folder(string_pool_text(&log->names, compile->object));
    if (link == NO_ID && folder.length)
        link = id_map_get(&log->link_of_object, string_pool_find(&log->names, folder));
    if (link == NO_ID && compile->parent != NO_ID &&
        log->processes.items[compile->parent].kind == WORK_DRIVER &&
        log->processes.items[compile->parent].source)
        link = compile->parent;
    buffer_clear(out);
    if (link == NO_ID) {
        buffer_add(out, name_target(string_pool_text(&log->names, compile->object)));
        return;
    }
    Buffer step = {0};
    process_log_name(log, &log->processes.items[link], &step);
    Text name = buffer_text(&step);
    /* It starts with a verb, such as "link". */
    text_take_until(&name, ' ');
    buffer_add(out, name);
    buffer_free(&step);
}
