/* speedscope's JSON: shared frames, and profiles that list samples or open and close events. */
#include "parsers/formats/speedscope/speedscope.h"

#include "model/profile/limits.h"
#include "parsers/shared/json_stream.h"

enum {
    DOCUMENT = 1,
    SCHEMA_URL,
    EXPORTER,
    SHARED,
    FRAMES,
    FRAME,
    FRAME_NAME,
    FRAME_FILE,
    FRAME_LINE,
    PROFILES,
    PROFILE,
    NAME,
    UNIT,
    START,
    END,
    SAMPLES,
    SAMPLE,
    SAMPLE_FRAME,
    WEIGHTS,
    WEIGHT,
    EVENTS,
    EVENT,
    EVENT_TYPE,
    EVENT_AT,
    EVENT_FRAME,
};

static const JsonRule RULES[] = {
    {JSON_TOP, NULL, JSON_OBJECT, DOCUMENT},
    {DOCUMENT, "$schema", JSON_SCALAR, SCHEMA_URL},
    {DOCUMENT, "exporter", JSON_SCALAR, EXPORTER},
    {DOCUMENT, "shared", JSON_OBJECT, SHARED},
    {DOCUMENT, "profiles", JSON_ARRAY, PROFILES},
    {SHARED, "frames", JSON_ARRAY, FRAMES},
    {FRAMES, NULL, JSON_OBJECT, FRAME},
    {FRAME, "name", JSON_SCALAR, FRAME_NAME},
    {FRAME, "file", JSON_SCALAR, FRAME_FILE},
    {FRAME, "line", JSON_SCALAR, FRAME_LINE},
    {PROFILES, NULL, JSON_OBJECT, PROFILE},
    {PROFILE, "name", JSON_SCALAR, NAME},
    {PROFILE, "unit", JSON_SCALAR, UNIT},
    {PROFILE, "startValue", JSON_SCALAR, START},
    {PROFILE, "endValue", JSON_SCALAR, END},
    {PROFILE, "samples", JSON_ARRAY, SAMPLES},
    {PROFILE, "weights", JSON_ARRAY, WEIGHTS},
    {PROFILE, "events", JSON_ARRAY, EVENTS},
    {SAMPLES, NULL, JSON_ARRAY, SAMPLE},
    {SAMPLE, NULL, JSON_SCALAR, SAMPLE_FRAME},
    {WEIGHTS, NULL, JSON_SCALAR, WEIGHT},
    {EVENTS, NULL, JSON_OBJECT, EVENT},
    {EVENT, "type", JSON_SCALAR, EVENT_TYPE},
    {EVENT, "at", JSON_SCALAR, EVENT_AT},
    {EVENT, "frame", JSON_SCALAR, EVENT_FRAME},
};

typedef struct {
    Parse *parse;
    Builder *builder;
    ScopeFile file;
    uint32_t stack;
    ScopeEvent event;
    ScopeEvents events; /* of the current profile */
    double end;
} Reader;

static uint32_t frame_index(const JsonValue *value) {
    int64_t index = json_integer(value);
    return index >= 0 && index < NO_ID ? (uint32_t)index : NO_ID;
}

static ScopeThread *thread(Reader *reader) {
    return &ARRAY_LAST(reader->file.threads);
}

static ScopeCost *cost_at(Reader *reader, size_t index) {
    ScopeThread *current = thread(reader);
    ARRAY_FILL_TO(current->costs, index + 1, (ScopeCost){NO_ID, NAN});
    return &current->costs.items[index];
}

static void keep_event(Reader *reader) {
    if (isnan(reader->event.at))
        builder_warn_incomplete(reader->builder,
                                "Events without a usable time were skipped. Export it again.");
    else if (reader->events.count == LIMIT_ITEMS)
        error_set(reader->parse->error, "more than %d events; record a shorter run", LIMIT_ITEMS);
    else
        ARRAY_PUSH(reader->events, reader->event);
}

static void open_profile(Reader *reader) {
    ARRAY_PUSH(reader->file.threads, (ScopeThread){0});
    reader->stack = 0;
    reader->end = NAN;
}

static bool on_value(void *context, const JsonValue *value) {
    Reader *reader = context;
    Builder *builder = reader->builder;
    ScopeFile *file = &reader->file;
    switch (value->place) {
    case EXPORTER:
        if (value->text.length)
            builder_fact(builder, "Exporter", value->text);
        break;
    case FRAME:
        ARRAY_PUSH(file->frames, (ScopeFrame){0});
        break;
    case FRAME_NAME:
        ARRAY_LAST(file->frames).name = builder_string(builder, value->text);
        break;
    case FRAME_FILE:
        ARRAY_LAST(file->frames).file = builder_string(builder, value->text);
        break;
    case FRAME_LINE:
        ARRAY_LAST(file->frames).line = json_line(value, 0);
        break;
    case PROFILE:
        open_profile(reader);
        break;
    case NAME:
        thread(reader)->name = builder_string(builder, value->text);
        break;
    case UNIT:
        thread(reader)->unit = builder_string(builder, value->text);
        break;
    case START:
        thread(reader)->start = json_number(value);
        break;
    case END:
        reader->end = json_number(value);
        break;
    case SAMPLE_FRAME:
        reader->stack = scope_stack(file, reader->stack, frame_index(value));
        break;
    case WEIGHT:
        cost_at(reader, thread(reader)->weight_count++)->weight = json_number(value);
        break;
    case EVENT:
        thread(reader)->evented = true;
        reader->event = (ScopeEvent){NAN, NO_ID, (uint32_t)reader->events.count, 0};
        break;
    case EVENT_TYPE:
        reader->event.type = text_first(value->text);
        break;
    case EVENT_AT:
        reader->event.at = json_number(value);
        break;
    case EVENT_FRAME:
        reader->event.frame = frame_index(value);
        break;
    default:
        break;
    }
    return true;
}

static void on_close(void *context, const JsonValue *value) {
    Reader *reader = context;
    if (value->place == SAMPLE) {
        cost_at(reader, thread(reader)->sample_count++)->stack = reader->stack;
        reader->stack = 0;
    } else if (value->place == EVENT) {
        keep_event(reader);
    } else if (value->place == PROFILE) {
        speedscope_add_events(reader->builder, &reader->file, &reader->events, reader->end);
    }
}

static void parse_speedscope(Parse *parse) {
    static const JsonSchema SCHEMA = {RULES, COUNT_OF(RULES), on_value, on_close};
    Reader reader = {.parse = parse, .builder = parse->builder};
    ScopeFile *file = &reader.file;
    ARRAY_PUSH(file->stacks, (ScopeStack){0, NO_ID, 0});
    if (!json_read(parse, &SCHEMA, &reader))
        parse_cut_off(parse);
    speedscope_add_events(parse->builder, file, &reader.events, NAN);
    id_map_free(&file->later_children);
    if (!error_is_set(parse->error))
        speedscope_store(parse, file);
    ARRAY_EACH (each, file->threads)
        ARRAY_FREE(each->costs);
    ARRAY_FREE(file->threads);
    ARRAY_FREE(file->stacks);
    ARRAY_FREE(file->frames);
}

typedef struct {
    bool certain;
    size_t weights;
} Evidence;

static bool gather_evidence(void *context, const JsonValue *value) {
    Evidence *evidence = context;
    evidence->weights += value->place == WEIGHT;
    evidence->certain = value->place == FRAME_NAME || value->place == SAMPLE_FRAME ||
                        value->place == EVENT_FRAME ||
                        (value->place == SCHEMA_URL && text_contains(value->text, "speedscope"));
    return !evidence->certain;
}

static Score probe_speedscope(const Preview *preview) {
    enum { LONG_ARRAY = 1000 };
    static const JsonSchema SCHEMA = {RULES, COUNT_OF(RULES), gather_evidence, NULL};
    if (!text_contains(preview->lines, "\"profiles\"") &&
        !text_contains(preview->lines, "\"shared\""))
        return SCORE_NONE;
    Evidence evidence = {0};
    bool whole = json_preview(preview, &SCHEMA, &evidence);
    if (evidence.certain)
        return SCORE_CERTAIN;
    /* The walk stops at a fault in the JSON, which reading the file then names. */
    bool has_own_keys =
        text_contains(preview->lines, "\"frames\"") && text_contains(preview->lines, "\"shared\"");
    return (!whole && evidence.weights > LONG_ARRAY) || has_own_keys ? SCORE_POSSIBLE : SCORE_NONE;
}

const Format SPEEDSCOPE_FORMAT = {
    .name = "speedscope",
    .description = "speedscope JSON from py-spy, rbspy, dotnet-trace and others",
    .recording = "py-spy record -f speedscope -o out.json -- python app.py",
    .probe = probe_speedscope,
    .parse = parse_speedscope,
};
