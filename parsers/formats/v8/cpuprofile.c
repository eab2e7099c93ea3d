/* V8's .cpuprofile: a list of `nodes` with `timeDeltas`, or a `head` tree with `timestamps`. */
#include "parsers/formats/v8/cpuprofile.h"

#include "model/base/id_map.h"
#include "parsers/shared/json_stream.h"

enum {
    PROFILE = 1,
    START,
    END,
    SAMPLES,
    SAMPLE,
    DELTAS,
    DELTA,
    TIMESTAMPS,
    TIMESTAMP,
    NODES,
    NODE,
    ID,
    PARENT,
    HITS,
    CHILD_IDS,
    CHILD_ID,
    CALL_FRAME,
    NAME,
    URL,
    LINE_FROM_0,
    LINE_FROM_1,
    COLUMN,
    BRANCH,
    BRANCHES,
    POSITIONS,
    POSITION,
    POSITION_LINE,
    POSITION_TICKS,
};

static const JsonRule RULES[] = {
    {JSON_TOP, NULL, JSON_OBJECT, PROFILE},
    {PROFILE, "nodes", JSON_ARRAY, NODES},
    {PROFILE, "head", JSON_OBJECT, BRANCH},
    {PROFILE, "startTime", JSON_SCALAR, START},
    {PROFILE, "endTime", JSON_SCALAR, END},
    {PROFILE, "samples", JSON_ARRAY, SAMPLES},
    {PROFILE, "timeDeltas", JSON_ARRAY, DELTAS},
    {PROFILE, "timestamps", JSON_ARRAY, TIMESTAMPS},
    /* The inspector's reply to Profiler.stop wraps the profile in these two. */
    {PROFILE, "result", JSON_OBJECT, PROFILE},
    {PROFILE, "profile", JSON_OBJECT, PROFILE},
    {SAMPLES, NULL, JSON_SCALAR, SAMPLE},
    {DELTAS, NULL, JSON_SCALAR, DELTA},
    {TIMESTAMPS, NULL, JSON_SCALAR, TIMESTAMP},
    {NODES, NULL, JSON_OBJECT, NODE},
    {NODE, "id", JSON_SCALAR, ID},
    {NODE, "callFrame", JSON_OBJECT, CALL_FRAME},
    {NODE, "hitCount", JSON_SCALAR, HITS},
    {NODE, "children", JSON_ARRAY, CHILD_IDS},
    {NODE, "parent", JSON_SCALAR, PARENT},
    {NODE, "positionTicks", JSON_ARRAY, POSITIONS},
    {CHILD_IDS, NULL, JSON_SCALAR, CHILD_ID},
    {CALL_FRAME, "functionName", JSON_SCALAR, NAME},
    {CALL_FRAME, "url", JSON_SCALAR, URL},
    {CALL_FRAME, "lineNumber", JSON_SCALAR, LINE_FROM_0},
    {CALL_FRAME, "columnNumber", JSON_SCALAR, COLUMN},
    {BRANCH, "id", JSON_SCALAR, ID},
    {BRANCH, "functionName", JSON_SCALAR, NAME},
    {BRANCH, "url", JSON_SCALAR, URL},
    {BRANCH, "lineNumber", JSON_SCALAR, LINE_FROM_1},
    {BRANCH, "columnNumber", JSON_SCALAR, COLUMN},
    {BRANCH, "hitCount", JSON_SCALAR, HITS},
    {BRANCH, "children", JSON_ARRAY, BRANCHES},
    {BRANCH, "positionTicks", JSON_ARRAY, POSITIONS},
    {BRANCHES, NULL, JSON_OBJECT, BRANCH},
    {POSITIONS, NULL, JSON_OBJECT, POSITION},
    {POSITION, "line", JSON_SCALAR, POSITION_LINE},
    {POSITION, "ticks", JSON_SCALAR, POSITION_TICKS},
};

typedef struct {
    uint32_t node;
    Function function;
} OpenNode;

typedef struct {
    Builder *builder;
    V8Profile profile;
    IdMap ids;
    ARRAY(OpenNode) open;
    Buffer path;
    double start, clock;
    bool has_deltas;
} Reader;

static uint32_t number_id(Reader *reader, const JsonValue *value) {
    uint32_t id = id_map_number(&reader->ids, (uint64_t)json_integer(value));
    ARRAY_FILL_TO(reader->profile.ids, (size_t)id + 1, (V8Id){NO_ID, NO_ID});
    return id;
}

static V8Sample *sample_at(V8Profile *profile, size_t index) {
    ARRAY_FILL_TO(profile->samples, index + 1, (V8Sample){NAN, NO_ID, {(uint32_t)index}});
    return &profile->samples.items[index];
}

static StringId file_of_url(Reader *reader, Text url) {
    if (!text_take_prefix(&url, "file://"))
        return builder_string(reader->builder, url);
    if (url.length > 2 && url.start[0] == '/' && is_letter(url.start[1]) && url.start[2] == ':')
        url = text_from(url, 1);
    buffer_clear(&reader->path);
    for (size_t at; (at = text_find_byte(url, '%')) != TEXT_NOT_FOUND;) {
        buffer_add(&reader->path, text_before(url, at));
        Text digits = text_before(text_from(url, at + 1), 2);
        uint64_t byte = 0;
        bool escaped = digits.length == 2 && text_to_hex(digits, &byte) && byte;
        buffer_add_byte(&reader->path, (char)(escaped ? byte : '%'));
        url = text_from(url, at + (escaped ? 3 : 1));
    }
    buffer_add(&reader->path, url);
    return builder_string(reader->builder, buffer_text(&reader->path));
}

static void open_node(Reader *reader) {
    V8Node node = {.function = NO_ID, .parent = NO_ID, .parent_id = NO_ID};
    if (reader->open.count)
        node.parent = ARRAY_LAST(reader->open).node;
    ARRAY_PUSH(reader->open, (OpenNode){.node = (uint32_t)reader->profile.nodes.count});
    ARRAY_PUSH(reader->profile.nodes, node);
}

static void close_node(Reader *reader, bool whole) {
    OpenNode *open = &reader->open.items[--reader->open.count];
    Function *function = &open->function;
    if (!function->name)
        function->name =
            builder_string(reader->builder, text_of(whole ? "(anonymous)" : "(unknown)"));
    if (!text_is(profile_text(builder_profile(reader->builder), function->name), "(root)"))
        reader->profile.nodes.items[open->node].function =
            builder_function(reader->builder, function);
}

/* The first claim stands. */
static void link_once(Reader *reader, uint32_t *link, uint32_t node) {
    if (*link == NO_ID)
        *link = node;
    else if (*link != node)
        reader->profile.bad_links++;
}

static V8Id *id_entry(Reader *reader, const JsonValue *value) {
    uint32_t id = number_id(reader, value);
    return &reader->profile.ids.items[id];
}

static void read_node_field(Reader *reader, const JsonValue *value) {
    V8Profile *profile = &reader->profile;
    OpenNode *open = &ARRAY_LAST(reader->open);
    V8Node *node = &profile->nodes.items[open->node];
    switch (value->place) {
    case ID:
        link_once(reader, &id_entry(reader, value)->node, open->node);
        break;
    case CHILD_ID:
        link_once(reader, &id_entry(reader, value)->parent, open->node);
        break;
    case PARENT:
        node->parent_id = json_integer(value) > 0 ? number_id(reader, value) : NO_ID;
        break;
    case HITS:
        node->hits = json_integer(value);
        break;
    case NAME:
        open->function.name = builder_string(reader->builder, value->text);
        break;
    case URL:
        open->function.file = file_of_url(reader, value->text);
        break;
    case LINE_FROM_0:
        open->function.line = json_line(value, 1);
        break;
    case LINE_FROM_1:
        open->function.line = json_line(value, 0);
        break;
    /* Minified code has many namesakes on one line. */
    case COLUMN:
        open->function.variant = json_line(value, 1);
        break;
    case POSITIONS:
        node->first_line = (uint32_t)profile->lines.count;
        node->line_count = 0;
        break;
    case POSITION:
        ARRAY_PUSH(profile->lines, (V8LineTicks){0});
        node->line_count++;
        break;
    case POSITION_LINE:
        ARRAY_LAST(profile->lines).line = json_line(value, 0);
        break;
    case POSITION_TICKS:
        ARRAY_LAST(profile->lines).count = json_line(value, 0);
        break;
    default:
        break;
    }
}

static bool on_value(void *context, const JsonValue *value) {
    Reader *reader = context;
    V8Profile *profile = &reader->profile;
    switch (value->place) {
    case START:
        reader->start = json_number(value);
        break;
    case END:
        profile->end = json_number(value);
        break;
    case SAMPLE:
        sample_at(profile, profile->sample_count++)->id = number_id(reader, value);
        break;
    case TIMESTAMP:
        sample_at(profile, profile->time_count++)->at = json_number(value);
        break;
    case DELTA:
        reader->has_deltas = true;
        reader->clock += json_number(value);
        sample_at(profile, profile->time_count++)->at = reader->clock;
        break;
    case NODE:
    case BRANCH:
        open_node(reader);
        break;
    default:
        if (reader->open.count)
            read_node_field(reader, value);
    }
    return true;
}

static void on_close(void *context, const JsonValue *value) {
    if (value->place == NODE || value->place == BRANCH)
        close_node(context, true);
}

static void parse_cpuprofile(Parse *parse) {
    static const JsonSchema SCHEMA = {RULES, COUNT_OF(RULES), on_value, on_close};
    Reader reader = {.builder = parse->builder, .start = NAN, .profile.end = NAN};
    V8Profile *profile = &reader.profile;
    if (!json_read(parse, &SCHEMA, &reader))
        parse_cut_off(parse);
    while (reader.open.count)
        close_node(&reader, false);
    id_map_free(&reader.ids);
    /* Deltas count from the start. Beside timestamps, the end is in seconds. */
    profile->end = reader.has_deltas ? profile->end - reader.start : profile->end * 1e6;
    if (!profile->nodes.count)
        error_set(parse->error,
                  "it has none of a V8 profile's nodes; check that the file is whole");
    if (!error_is_set(parse->error))
        cpuprofile_store(parse, profile);
    ARRAY_FREE(profile->nodes);
    ARRAY_FREE(profile->ids);
    ARRAY_FREE(profile->lines);
    ARRAY_FREE(profile->samples);
    ARRAY_FREE(reader.open);
    buffer_free(&reader.path);
}

typedef struct {
    bool has_function;
    size_t numbers;
} Evidence;

static bool gather_evidence(void *context, const JsonValue *value) {
    Evidence *evidence = context;
    if (value->place == SAMPLE || value->place == DELTA || value->place == TIMESTAMP)
        evidence->numbers++;
    evidence->has_function = value->place == NAME;
    return !evidence->has_function;
}

static Score probe_cpuprofile(const Preview *preview) {
    enum { LONG_ARRAY = 1000 };
    static const JsonSchema SCHEMA = {RULES, COUNT_OF(RULES), gather_evidence, NULL};
    /* A trace's events have a phase, and may embed a V8 profile. */
    if (!text_contains(preview->lines, "\":") || text_contains(preview->lines, "\"ph\":"))
        return SCORE_NONE;
    Evidence evidence = {0};
    bool whole = json_preview(preview, &SCHEMA, &evidence);
    if (evidence.has_function)
        return SCORE_CERTAIN;
    return !whole && evidence.numbers > LONG_ARRAY ? SCORE_POSSIBLE : SCORE_NONE;
}

const Format CPUPROFILE_FORMAT = {
    .name = "cpuprofile",
    .description = "V8 CPU profile from Node.js, Deno or Chrome",
    .recording = "node --cpu-prof app.js",
    .probe = probe_cpuprofile,
    .parse = parse_cpuprofile,
};
