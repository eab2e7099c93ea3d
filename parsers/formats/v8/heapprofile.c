/* V8's sampling heap profile: a tree with the bytes that each node allocated and still holds. */
#include "parsers/formats/v8/tree.h"

enum { PROFILE = V8_PLACE_COUNT, SAMPLES, SAMPLE, SAMPLED_NODE };

static const JsonRule RULES[] = {
    {JSON_TOP, NULL, JSON_OBJECT, PROFILE},
    {PROFILE, "head", JSON_OBJECT, V8_BRANCH},
    {PROFILE, "samples", JSON_ARRAY, SAMPLES},
    /* The inspector's reply to HeapProfiler.stopSampling wraps the profile in these two. */
    {PROFILE, "result", JSON_OBJECT, PROFILE},
    {PROFILE, "profile", JSON_OBJECT, PROFILE},
    {SAMPLES, NULL, JSON_OBJECT, SAMPLE},
    {SAMPLE, "nodeId", JSON_SCALAR, SAMPLED_NODE},
    {V8_BRANCH, "callFrame", JSON_OBJECT, V8_CALL_FRAME},
    {V8_BRANCH, "selfSize", JSON_SCALAR, V8_AMOUNT},
    {V8_BRANCH, "id", JSON_SCALAR, V8_ID},
    {V8_BRANCH, "children", JSON_ARRAY, V8_BRANCHES},
    {V8_BRANCHES, NULL, JSON_OBJECT, V8_BRANCH},
    V8_CALL_FRAME_RULES,
};

typedef struct {
    V8Tree tree;
    ARRAY(uint32_t) sampled_ids;
} Reader;

static bool on_value(void *context, const JsonValue *value) {
    Reader *reader = context;
    if (value->place == SAMPLED_NODE)
        ARRAY_PUSH(reader->sampled_ids, v8_id(value->text));
    else
        v8_tree_read(&reader->tree, value);
    return true;
}

static void on_close(void *context, const JsonValue *value) {
    Reader *reader = context;
    v8_tree_close(&reader->tree, value);
}

static SampleId sample_of(V8Tree *tree, size_t node) {
    return builder_sample(tree->parse->builder, v8_tree_stack(tree, node), 0);
}

/* V8 lists them after it has written the tree, so the last few may be of nodes that it lacks. */
static void count_samples(Reader *reader, MetricId bytes) {
    Builder *builder = reader->tree.parse->builder;
    ARRAY_EACH (id, reader->sampled_ids) {
        size_t node = v8_tree_find(&reader->tree, 0, *id);
        if (node == reader->tree.nodes.count || !reader->tree.nodes.items[node].amount)
            continue;
        builder_metric_at(builder, bytes)->sample_count++;
        if (reader->tree.parse->options.keep_counts)
            builder_add_count(builder, sample_of(&reader->tree, node), bytes, 1);
    }
}

static void parse_heapprofile(Parse *parse) {
    static const JsonSchema SCHEMA = {RULES, COUNT_OF(RULES), on_value, on_close};
    Reader reader = {.tree.parse = parse};
    V8Tree *tree = &reader.tree;
    if (!json_read(parse, &SCHEMA, &reader))
        parse_cut_off(parse);
    v8_tree_link(tree);
    MetricId bytes =
        builder_metric(parse->builder, text_of("heap"), text_of(UNIT_BYTES), SHAPE_STACKS);
    for (size_t node = 0; node < tree->nodes.count; node++)
        if (tree->nodes.items[node].amount)
            builder_add_cost(parse->builder, sample_of(tree, node), bytes,
                             tree->nodes.items[node].amount);
    if (!parse->cut_off)
        count_samples(&reader, bytes);
    if (tree->nodes.count && !parse->cut_off && !builder_profile(parse->builder)->samples.count)
        error_set(parse->error, "no sampled allocation was still alive when it was written; lower "
                                "--heap-prof-interval, or write it before the program ends");
    builder_format_note(parse->builder, "These bytes were still in use when the profile was "
                                        "written. V8 estimates them from a sample of allocations.");
    v8_tree_free(tree);
    ARRAY_FREE(reader.sampled_ids);
}

static bool seek_size(void *context, const JsonValue *value) {
    bool *has_size = context;
    *has_size = value->place == V8_AMOUNT;
    return !*has_size;
}

static Score probe_heapprofile(const Preview *preview) {
    static const JsonSchema SCHEMA = {RULES, COUNT_OF(RULES), seek_size, NULL};
    bool has_size = false;
    if (text_contains(preview->lines, "\"selfSize\""))
        json_preview(preview, &SCHEMA, &has_size);
    return has_size ? SCORE_CERTAIN : SCORE_NONE;
}

const Format HEAPPROFILE_FORMAT = {
    .name = "heapprofile",
    .description = "V8 sampling heap profile from Node.js or Chrome",
    .recording = "node --heap-prof app.js",
    .probe = probe_heapprofile,
    .parse = parse_heapprofile,
};
