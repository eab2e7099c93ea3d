/* proftui's own recordings: the processes of a build, or a build's profile that was kept. */
#include "parsers/formats/recording/kept.h"
#include "parsers/formats/recording/unit_log.h"
#include "parsers/formats/recording/writer.h"
#include "parsers/shared/damage.h"

typedef struct {
    Parse *parse;
    Buffer scratch;
    bool is_kept;
    KeptReader kept;
    ProcessLog log;
    GraphReader graph;
    UnitLog units;
} Reader;

static bool read_signature(Text line, int64_t *version) {
    return text_is(text_take_word(&line), RECORDING_SIGNATURE) && text_to_digits(line, version);
}

static bool find_start(Parse *parse) {
    int64_t version = 0;
    for (Text line; lines_next(&parse->lines, &line) && !read_signature(line, &version);)
        continue;
    if (version > RECORDING_VERSION)
        return error_set(parse->error,
                         "it is a version %lld recording, and this proftui reads up to version %d; "
                         "open it with a newer one",
                         (long long)version, RECORDING_VERSION);
    return version > 0;
}

static bool read_fact(Builder *builder, LineFields *line) {
    const char *name = profile_string(builder_profile(builder), field_string(line, builder));
    Text value = field_text(line);
    if (fields_are_sound(line))
        builder_fact(builder, name, value);
    return fields_are_sound(line);
}

static bool read_line(Reader *reader, Text text) {
    Text keyword = text_take_word(&text);
    LineFields line = {.rest = text, .scratch = &reader->scratch};
    if (text_is(keyword, "fact"))
        return read_fact(reader->parse->builder, &line);
    reader->is_kept |= text_is(keyword, "kept") && !reader->log.processes.count;
    if (graph_read(&reader->graph, keyword, &line) ||
        (!reader->is_kept && unit_log_read(&reader->units, keyword, &line)))
        return fields_are_sound(&line);
    return reader->is_kept ? kept_read(&reader->kept, keyword, &line)
                           : process_log_read(&reader->log, keyword, &line);
}

static bool has_ended(const Reader *reader) {
    return reader->kept.has_ended || reader->log.has_ended;
}

/* Lines refer to those before them, so nothing after a damaged one could be trusted. */
static void read_lines(Reader *reader) {
    Parse *parse = reader->parse;
    for (Text line; lines_next(&parse->lines, &line);) {
        if (read_signature(line, &(int64_t){0})) {
            damage_note_second_run(parse);
            break;
        }
        bool is_cut = parse->lines.unterminated && !text_starts_with(text_trim(line), "end");
        if (!line.length || has_ended(reader) || is_cut || read_line(reader, line))
            continue;
        if (parse->lines.unterminated)
            break;
        builder_warn_incomplete(parse->builder,
                                "Line %zu of the recording is damaged, so this is what came before "
                                "it. Copy or record it again.",
                                parse->lines.number);
        return;
    }
    if (!has_ended(reader))
        parse_cut_off(parse);
}

static void parse_recording(Parse *parse) {
    if (!find_start(parse))
        return;
    Reader reader = {.parse = parse, .graph.graph = &builder_profile(parse->builder)->includes};
    reader.kept = (KeptReader){.parse = parse, .graph = &reader.graph};
    reader.units = (UnitLog){.processes = &reader.log, .graph = &reader.graph};
    process_log_init(&reader.log, parse);
    read_lines(&reader);
    if (reader.log.processes.count) {
        process_log_fold(&reader.log);
        process_log_store(&reader.log);
        process_log_review(&reader.log);
        unit_log_store(&reader.units);
    }
    unit_log_free(&reader.units);
    graph_reader_free(&reader.graph);
    process_log_free(&reader.log);
    buffer_free(&reader.scratch);
}

static Score probe(const Preview *preview) {
    for (Text rest = preview->lines; rest.length;)
        if (read_signature(text_take_until(&rest, '\n'), &(int64_t){0}))
            return SCORE_CERTAIN;
    return SCORE_NONE;
}

const Format RECORDING_FORMAT = {
    .name = "recording",
    .description = "proftui's own recording of a build",
    .recording = "proftui record -- make -j8",
    .advice = "The profile that was kept here does not say who calls whom.",
    .probe = probe,
    .parse = parse_recording,
};
