/* Reads the lines that the recorder wrote about its processes. */
#include "parsers/formats/recording/process_log.h"

#include "model/profile/limits.h"
#include "parsers/formats/recording/arguments.h"

enum { STATUS_LIMIT = 256 };

void process_log_init(ProcessLog *log, Parse *parse) {
    *log = (ProcessLog){.parse = parse, .total_cpu = ABSENT, .expanded_of = NO_ID};
    string_pool_init(&log->names);
}

void process_log_free(ProcessLog *log) {
    ARRAY_FREE(log->processes);
    ARRAY_FREE(log->readings);
    string_pool_free(&log->names);
    buffer_free(&log->home);
    buffer_free(&log->expanded);
    work_free(&log->work);
    id_map_free(&log->last_of_program);
}

/* NULL unless the field is the number of a process that is running. */
static LoggedProcess *take_process(ProcessLog *log, LineFields *line) {
    int64_t id = field_below(line, (int64_t)log->processes.count);
    line->is_bad = line->is_bad || log->processes.items[id].end != ABSENT;
    return line->is_bad ? NULL : &log->processes.items[id];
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

static void read_fork(ProcessLog *log, LineFields *line) {
    size_t count = log->processes.count;
    line->is_bad |= field_integer(line) != (int64_t)count;
    LoggedProcess process = {
        .start = take_time(log, line),
        .end = ABSENT,
        .facts = {.waiting = ABSENT, .peak_memory = ABSENT, .status = NO_STATUS},
        .parent = NO_ID,
        .kind = WORK_FORK};
    int64_t parent = field_amount(line);
    process.pid = (int32_t)field_below(line, INT32_MAX);
    line->is_bad |= parent >= (int64_t)count;
    if (count == LIMIT_PROCESSES)
        error_set(log->parse->error, "more than %d processes; record a part of the build",
                  LIMIT_PROCESSES);
    if (!fields_are_sound(line))
        return;
    if (parent != ABSENT) {
        const LoggedProcess *above = &log->processes.items[parent];
        process.parent = (uint32_t)parent;
        process.program = above->program;
        process.title = above->title;
        process.source = above->source;
        process.facts.directory = above->facts.directory;
        process.facts.words = above->facts.words;
        process.facts.word_count = above->facts.word_count;
    }
    ARRAY_PUSH(log->processes, process);
}

static void read_expanded(ProcessLog *log, LineFields *line) {
    const LoggedProcess *process = take_process(log, line);
    buffer_clear(&log->expanded);
    buffer_add(&log->expanded, field_words(line));
    log->expanded_of = line->is_bad ? NO_ID : (uint32_t)(process - log->processes.items);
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
    /* Maven's class says less than the script that started it. */
    bool goes_by_script = process->script && text_starts_with(buffer_text(&work->title), "java ");
    process->title =
        string_pool_intern(&log->names, goes_by_script ? profile_text(profile, process->script)
                                                       : buffer_text(&work->title));
    process->source = string_pool_intern(&log->names, buffer_text(&work->source));
    process->kind = (uint8_t)work->kind;
    process->is_whole = work->is_whole;
}

/* A word is often the one that stood there in the program's last command, which saves a search. */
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
    id_map_set(&log->last_of_program, process->program, (uint32_t)(process - log->processes.items));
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
    /* ccache often stands in for the compiler, under the compiler's name. */
    process->is_ccache = text_is(profile_text(builder_profile(builder), file), "ccache");
    Text name = text_base_name(text_of(words.start));
    process->program = process->is_ccache || !name.length ? file : builder_string(builder, name);
    process->facts.directory = directory;
    keep_command(log, words, process);
    bool is_expanded = log->expanded_of == (uint32_t)(process - log->processes.items);
    describe(log, process, is_expanded ? buffer_text(&log->expanded) : words);
    log->expanded_of = NO_ID;
}

static void read_cpu(ProcessLog *log, LineFields *line) {
    LoggedProcess *process = take_process(log, line);
    int64_t time = field_below(line, LARGEST_FIELD);
    int64_t cpu = field_below(line, LARGEST_FIELD);
    if (!fields_are_sound(line))
        return;
    log->last_time = MAX(log->last_time, time);
    process->facts.cpu = MAX(process->facts.cpu, cpu);
    if (log->parse->options.keep_times)
        ARRAY_PUSH(log->readings, (CpuReading){time, process->facts.cpu,
                                               (uint32_t)(process - log->processes.items)});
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
    process->facts.cpu = MAX(process->facts.cpu, cpu);
    process->facts.waiting = waiting;
    process->facts.status = status;
    process->facts.peak_memory = peak_memory;
    process->was_left_running = was_left;
    process->end = time;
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
    log->processes.items[0].facts.status = status;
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
        {"build", read_build},       {"end", read_end},
    };
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        if (text_is(keyword, LINES[i].keyword)) {
            LINES[i].read(log, line);
            return fields_are_sound(line);
        }
    }
    return false;
}
