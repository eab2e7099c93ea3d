/* V8's .cpuprofile: a list of `nodes` with `timeDeltas`, or a `head` tree with `timestamps`. */
#include "parsers/formats/v8/cpuprofile.h"

enum {
    PROFILE = V8_PLACE_COUNT,
    START,
    END,
    SAMPLES,
    SAMPLE,
    DELTAS,
    DELTA,
    TIMESTAMPS,
    TIMESTAMP,
};

static const JsonRule RULES[] = {
    {JSON_TOP, NULL, JSON_OBJECT, PROFILE},
    {PROFILE, "nodes", JSON_ARRAY, V8_NODES},
    {PROFILE, "head", JSON_OBJECT, V8_BRANCH},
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
    V8_NODE_LIST_RULES,
    {V8_BRANCH, "id", JSON_SCALAR, V8_ID},
    {V8_BRANCH, "functionName", JSON_SCALAR, V8_NAME},
    {V8_BRANCH, "url", JSON_SCALAR, V8_URL},
    {V8_BRANCH, "lineNumber", JSON_SCALAR, V8_LINE_FROM_1},
    {V8_BRANCH, "columnNumber", JSON_SCALAR, V8_COLUMN},
    {V8_BRANCH, "hitCount", JSON_SCALAR, V8_AMOUNT},
    {V8_BRANCH, "children", JSON_ARRAY, V8_BRANCHES},
    {V8_BRANCH, "positionTicks", JSON_ARRAY, V8_POSITIONS},
    {V8_BRANCHES, NULL, JSON_OBJECT, V8_BRANCH},
};

typedef struct {
    V8Profile profile;
    double start, clock;
    bool has_deltas;
} Reader;

static V8Sample *sample_at(V8Profile *profile, size_t index) {
    ARRAY_FILL_TO(profile->samples, index + 1, (V8Sample){NAN, NO_ID, {(uint32_t)index}});
    return &profile->samples.items[index];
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
        sample_at(profile, profile->sample_count++)->id = v8_id(value->text);
        break;
    case TIMESTAMP:
        sample_at(profile, profile->time_count++)->at = json_number(value);
        break;
    case DELTA:
        reader->has_deltas = true;
        reader->clock += json_number(value);
        sample_at(profile, profile->time_count++)->at = reader->clock;
        break;
    default:
        v8_tree_read(&profile->tree, value);
    }
    return true;
}

static void on_close(void *context, const JsonValue *value) {
    Reader *reader = context;
    v8_tree_close(&reader->profile.tree, value);
}

static void parse_cpuprofile(Parse *parse) {
    static const JsonSchema SCHEMA = {RULES, COUNT_OF(RULES), on_value, on_close};
    Reader reader = {.start = NAN, .profile = {.tree.parse = parse, .end = NAN}};
    V8Profile *profile = &reader.profile;
    if (!json_read(parse, &SCHEMA, &reader))
        parse_cut_off(parse);
    /* Deltas count from the start. Beside timestamps, the end is in seconds. */
    profile->end = reader.has_deltas ? profile->end - reader.start : profile->end * 1e6;
    if (!profile->tree.nodes.count)
        error_set(parse->error,
                  "it has none of a V8 profile's nodes; check that the file is whole");
    if (!error_is_set(parse->error))
        cpuprofile_store(parse, profile);
    v8_tree_free(&profile->tree);
    ARRAY_FREE(profile->samples);
}

typedef struct {
    bool has_function;
    size_t numbers;
} Evidence;

static bool gather_evidence(void *context, const JsonValue *value) {
    Evidence *evidence = context;
    if (value->place == SAMPLE || value->place == DELTA || value->place == TIMESTAMP)
        evidence->numbers++;
    evidence->has_function = value->place == V8_NAME;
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
