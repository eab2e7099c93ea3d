/* Reads the lines that the recorder wrote about its processes. */
#include "parsers/formats/recording/process_log.h"

#include "model/profile/limits.h"
#include "parsers/formats/recording/arguments.h"

enum { STATUS_LIMIT = 256, LEAST_EARLIER_WORK = NANOSECONDS / 100 };

void process_log_init(ProcessLog *log, Parse *parse) {
    *log = (ProcessLog){.parse = parse, .total_cpu = ABSENT, .expanded_of = NO_ID};
    string_pool_init(&log->names);
}

void process_log_free(ProcessLog *log) {
    ARRAY_FREE(log->processes);
    ARRAY_FREE(log->readings);
    ARRAY_FREE(log->index_of_id);
    string_pool_free(&log->names);
    buffer_free(&log->home);
    buffer_free(&log->expanded);
    free(log->is_title_shared);
    work_free(&log->work);
    id_map_free(&log->last_of_program);
    id_map_free(&log->link_of_object);
}

static uint32_t index_of(const ProcessLog *log, const LoggedProcess *process) {
    return (uint32_t)(process - log->processes.items);
}

/* NULL unless the field is the id of a process that is running. */
static LoggedProcess *take_process(ProcessLog *log, LineFields *line) {
    int64_t id = field_below(line, (int64_t)log->index_of_id.count);
    LoggedProcess *process =
        line->is_bad ? NULL : &log->processes.items[log->index_of_id.items[id]];
    line->is_bad = !process || process->end != ABSENT;
    return line->is_bad ? NULL : process;
}

/* Time never goes back. */
static int64_t take_time(ProcessLog *log, LineFields *line) {
    int64_t time = field_below(line, LARGEST_FIELD);
    if (!line->is_bad)
        log->last_time = MAX(log->last_time, time);
    return log->last_time;
}

static int32_t take_status(LineFields *line) {
    int64_t status = field_integer(line);
    line->is_bad |= status != ABSENT && llabs(status) >= STATUS_LIMIT;
    return status == ABSENT || line->is_bad ? NO_STATUS : (int32_t)status;
}

static void read_build(ProcessLog *log, LineFields *line) {
    Builder *builder = log->parse->builder;
    Profile *profile = builder_profile(builder);
    profile->cores = (uint32_t)field_below(line, UINT32_MAX);
    Text directory = profile_text(profile, field_string(line, builder));
    Text words = field_words(line);
    command_directory((Invocation){.words = words, .directory = directory}, &log->home);
    Buffer text = {0};
    while (words.length) {
        Text word = take_argument(&words);
        buffer_printf(&text, "%.*s ", TEXT_ARGS(word));
    }
    builder_fact(builder, "command", buffer_text(&text));
    builder_fact(builder, "directory", directory);
    buffer_free(&text);
}

/* It is a copy of its parent, which may be NO_ID, until it runs a program. */
static LoggedProcess *add_process(ProcessLog *log, uint32_t parent, int32_t pid) {
    LoggedProcess process = {
        .start = log->last_time,
        .end = ABSENT,
        .facts = {.waiting = ABSENT, .peak_memory = ABSENT, .status = NO_STATUS},
        .parent = parent,
        .pid = pid,
        .kind = WORK_FORK};
    if (parent != NO_ID) {
        LoggedProcess *above = &log->processes.items[parent];
        process.birth_order = above->child_count++;
        process.program = above->program;
        process.title = above->title;
        process.source = work_has_output(above->kind) ? 0 : above->source;
        process.facts.directory = above->facts.directory;
        process.facts.words = above->facts.words;
        process.facts.word_count = above->facts.word_count;
    }
    if (log->processes.count == LIMIT_PROCESSES)
        error_set(log->parse->error, "more than %d processes; record a part of the build",
                  LIMIT_PROCESSES);
    ARRAY_PUSH(log->processes, process);
    return &ARRAY_LAST(log->processes);
}

static void read_fork(ProcessLog *log, LineFields *line) {
    int64_t id = field_integer(line);
    take_time(log, line);
    int64_t parent = field_amount(line);
    int32_t pid = (int32_t)field_below(line, INT32_MAX);
    line->is_bad |= id != (int64_t)log->index_of_id.count || parent >= id;
    if (!fields_are_sound(line))
        return;
    LoggedProcess *process =
        add_process(log, parent == ABSENT ? NO_ID : log->index_of_id.items[parent], pid);
    process->id = (uint32_t)id;
    ARRAY_PUSH(log->index_of_id, index_of(log, process));
}

/* A shell may exec its last command. Its earlier work is not part of that command, so the process
 * continues as a "sequel": a new entry that is a child of the old one. */
static LoggedProcess *part_from_earlier_work(ProcessLog *log, LoggedProcess *process) {
    if (!process->child_count || log->last_time - process->start < LEAST_EARLIER_WORK)
        return process;
    LoggedProcess earlier = *process;
    LoggedProcess *sequel = add_process(log, index_of(log, process), earlier.pid);
    sequel->id = earlier.id;
    sequel->script = earlier.script;
    sequel->earlier_cpu = earlier.earlier_cpu + earlier.facts.cpu;
    sequel->facts.flags = FUNCTION_SEQUEL;
    log->index_of_id.items[earlier.id] = index_of(log, sequel);
    return sequel;
}

/* The process that it is the sequel of, or NULL. */
static LoggedProcess *prequel_of(const ProcessLog *log, const LoggedProcess *process) {
    return process->facts.flags & FUNCTION_SEQUEL ? &log->processes.items[process->parent] : NULL;
}

static void read_expanded(ProcessLog *log, LineFields *line) {
    const LoggedProcess *process = take_process(log, line);
    buffer_clear(&log->expanded);
    buffer_add(&log->expanded, field_words(line));
    log->expanded_of = line->is_bad ? NO_ID : process->id;
}

static void describe(ProcessLog *log, LoggedProcess *process, Text words) {
    Builder *builder = log->parse->builder;
    const Profile *profile = builder_profile(builder);
    Work *work = &log->work;
    work_describe((Invocation){words, profile_text(profile, process->facts.directory),
                               buffer_text(&log->home)},
                  work);
    Text script = command_script(words);
    process->hands_work_on |=
        program_hands_work_on(script) && !arguments_hold(words, "--version version -V");
    if (!process->script && !text_is(script, profile_string(profile, process->program)))
        process->script = builder_string(builder, script);
    /* Name a Java program, such as Maven, after the script that started it and not its class. */
    bool goes_by_script = process->script && text_starts_with(buffer_text(&work->title), "java ");
    process->title =
        string_pool_intern(&log->names, goes_by_script ? profile_text(profile, process->script)
                                                       : buffer_text(&work->title));
    process->source = string_pool_intern(&log->names, buffer_text(&work->source));
    process->kind = (uint8_t)work->kind;
    process->is_whole = work->is_whole;
    process_log_note_objects(log, process, words);
}

/* A word often equals the one at the same position in the program's previous command, which saves a
 * lookup. */
static void keep_command(ProcessLog *log, Text words, LoggedProcess *process) {
    Builder *builder = log->parse->builder;
    Profile *profile = builder_profile(builder);
    uint32_t last = id_map_get(&log->last_of_program, process->program);
    RecordedProcess model = last == NO_ID ? (RecordedProcess){0} : log->processes.items[last].facts;
    uint32_t count = 0;
    for (size_t i = 0; i < words.length; i++)
        count += !words.start[i];
    StringId *ids = ARENA_NEW(&profile->arena, StringId, count);
    for (uint32_t i = 0; i < count; i++) {
        Text word = take_argument(&words);
        bool repeats =
            i < model.word_count && text_equal(word, profile_text(profile, model.words[i]));
        ids[i] = repeats ? model.words[i] : builder_string(builder, word);
    }
    process->facts.words = ids;
    process->facts.word_count = count;
    id_map_set(&log->last_of_program, process->program, index_of(log, process));
}

static void read_exec(ProcessLog *log, LineFields *line) {
    Builder *builder = log->parse->builder;
    LoggedProcess *process = take_process(log, line);
    take_time(log, line);
    StringId directory = field_string(line, builder);
    StringId file = builder_string(builder, text_base_name(field_text(line)));
    Text words = field_words(line);
    if (line->is_bad)
        return;
    process = part_from_earlier_work(log, process);
    /* ccache often stands in for the compiler, under the compiler's name. */
    process->is_ccache = text_is(profile_text(builder_profile(builder), file), "ccache");
    Text name = text_base_name(text_of(words.start));
    process->program = process->is_ccache || !name.length ? file : builder_string(builder, name);
    process->facts.directory = directory;
    Text expanded = log->expanded_of == process->id ? buffer_text(&log->expanded) : words;
    /* A trial runs a compiler again, when its response files may be gone or changed. */
    Text program = profile_text(builder_profile(builder), file);
    keep_command(log, program_is_gcc(program) || program_is_clang(program) ? expanded : words,
                 process);
    describe(log, process, expanded);
    log->expanded_of = NO_ID;
}

static void read_cpu(ProcessLog *log, LineFields *line) {
    LoggedProcess *process = take_process(log, line);
    int64_t time = field_below(line, LARGEST_FIELD);
    int64_t cpu = field_below(line, LARGEST_FIELD);
    if (!fields_are_sound(line))
        return;
    log->last_time = MAX(log->last_time, time);
    process->facts.cpu = MAX(process->facts.cpu, cpu - process->earlier_cpu);
    if (log->parse->options.keep_times)
        ARRAY_PUSH(log->readings, (CpuReading){time, process->facts.cpu, index_of(log, process)});
}

static void read_untraced(ProcessLog *log, LineFields *line) {
    LoggedProcess *process = take_process(log, line);
    if (fields_are_sound(line))
        process->facts.flags |= FUNCTION_UNTRACED;
}

static void read_unprivileged(ProcessLog *log, LineFields *line) {
    LoggedProcess *process = take_process(log, line);
    if (fields_are_sound(line))
        process->lost_privilege = true;
}

static void read_ending(ProcessLog *log, LineFields *line, bool was_left) {
    LoggedProcess *process = take_process(log, line);
    int64_t time = take_time(log, line);
    int32_t status = take_status(line);
    int64_t cpu = field_amount(line);
    int64_t waiting = field_amount(line);
    int64_t peak_memory = field_amount(line);
    if (!fields_are_sound(line))
        return;
    process->facts.cpu = MAX(process->facts.cpu, MAX(cpu, 0) - process->earlier_cpu);
    process->facts.waiting = waiting;
    process->facts.peak_memory = peak_memory;
    process->was_left_running = was_left;
    for (; process; process = prequel_of(log, process)) {
        process->facts.status = status;
        process->end = time;
    }
}

static void read_exit(ProcessLog *log, LineFields *line) {
    read_ending(log, line, false);
}

static void read_left(ProcessLog *log, LineFields *line) {
    read_ending(log, line, true);
}

static void read_end(ProcessLog *log, LineFields *line) {
    int32_t status = take_status(line);
    int64_t cpu = field_amount(line);
    line->is_bad |= !log->processes.count;
    if (!fields_are_sound(line))
        return;
    log->has_ended = true;
    log->total_cpu = cpu;
    for (LoggedProcess *process = &log->processes.items[log->index_of_id.items[0]]; process;
         process = prequel_of(log, process))
        process->facts.status = status;
}

static void read_memory(ProcessLog *log, LineFields *line) {
    builder_profile(log->parse->builder)->memory = field_below(line, LARGEST_FIELD);
}

static void read_interrupted(ProcessLog *log, LineFields *line) {
    log->was_interrupted = fields_are_sound(line);
}

bool process_log_read(ProcessLog *log, Text keyword, LineFields *line) {
    static const struct {
        const char *keyword;
        void (*read)(ProcessLog *log, LineFields *line);
    } LINES[] = {
        {"fork", read_fork},         {"exec", read_exec},
        {"exit", read_exit},         {"cpu", read_cpu},
        {"expanded", read_expanded}, {"left", read_left},
        {"untraced", read_untraced}, {"unprivileged", read_unprivileged},
        {"build", read_build},       {"memory", read_memory},
        {"end", read_end},           {"interrupted", read_interrupted},
    };
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        if (text_is(keyword, LINES[i].keyword)) {
            LINES[i].read(log, line);
            return fields_are_sound(line);
        }
    }
    return false;
}
