/* Turns a V8 profile's nodes into stacks, and its samples into costs. */
#include "parsers/formats/v8/cpuprofile.h"

#define IN_PROGRESS (NO_ID - 1)

typedef struct {
    int64_t samples, time;
} Cost;

typedef struct {
    Builder *builder;
    V8Profile *profile;
    StackId *stacks; /* by node */
    Cost *costs;     /* by node, and then one for samples of unknown nodes */
    MetricId time;   /* NO_ID without usable times */
    MetricId samples;
} Store;

static void link_parents(V8Profile *profile) {
    ARRAY_EACH (id, profile->ids)
        if (id->node != NO_ID && id->parent != NO_ID)
            profile->nodes.items[id->node].parent = id->parent;
    ARRAY_EACH (node, profile->nodes) {
        if (node->parent != NO_ID || node->parent_id == NO_ID)
            continue;
        node->parent = profile->ids.items[node->parent_id].node;
        profile->bad_links += node->parent == NO_ID;
    }
}

static void build_stacks(Store *store) {
    V8Profile *profile = store->profile;
    ARRAY(uint32_t) path = {0};
    for (size_t i = 0; i < profile->nodes.count; i++)
        store->stacks[i] = NO_ID;
    for (uint32_t i = 0; i < profile->nodes.count; i++) {
        uint32_t at = i;
        for (; at != NO_ID && store->stacks[at] == NO_ID; at = profile->nodes.items[at].parent) {
            store->stacks[at] = IN_PROGRESS;
            ARRAY_PUSH(path, at);
        }
        StackId stack = at == NO_ID ? ROOT_STACK : store->stacks[at];
        if (stack == IN_PROGRESS) {
            profile->bad_links++;
            stack = ROOT_STACK;
        }
        while (path.count) {
            at = path.items[--path.count];
            FunctionId function = profile->nodes.items[at].function;
            if (function != NO_ID)
                stack =
                    builder_stack(store->builder, stack, builder_entry(store->builder, function));
            store->stacks[at] = stack;
        }
    }
    ARRAY_FREE(path);
}

static int compare_samples(const void *left, const void *right) {
    const V8Sample *a = left;
    const V8Sample *b = right;
    return a->at != b->at ? COMPARE(a->at, b->at) : COMPARE(a->order, b->order);
}

/* False unless every sample has a time. */
static bool sort_by_time(V8Profile *profile) {
    bool sorted = true;
    ARRAY_EACH (sample, profile->samples) {
        if (!isfinite(sample->at))
            return false;
        sorted &= sample == profile->samples.items || sample[-1].at <= sample->at;
    }
    if (!sorted)
        ARRAY_SORT(profile->samples, compare_samples);
    return profile->sample_count > 0;
}

/* Exporters disagree on the end's unit and clock, and V8 stops listing samples at a limit. Either
 * would give the last sample more time than the rest of the profile. */
static void doubt_end(Builder *builder, V8Profile *profile) {
    enum { SECOND = 1000000 };
    const V8Sample *last = &ARRAY_LAST(profile->samples);
    double span = last->at - profile->samples.items[0].at;
    if (last->id == NO_ID || !(profile->end - last->at > MAX(span, SECOND)))
        return;
    profile->end = NAN;
    builder_note(builder, "The profile ends long after its last sample; that time is not counted.");
}

static void tally_samples(Store *store) {
    const V8Profile *profile = store->profile;
    ARRAY_EACH (sample, profile->samples) {
        if (sample->id == NO_ID)
            continue;
        uint32_t node = profile->ids.items[sample->id].node;
        Cost *cost = &store->costs[node == NO_ID ? profile->nodes.count : node];
        cost->samples++;
        double until = sample == &ARRAY_LAST(profile->samples) ? profile->end : sample[1].at;
        if (store->time == NO_ID || !(until > sample->at))
            continue;
        int64_t time = builder_amount(store->builder, store->time, (until - sample->at) / 1e6);
        cost->time = builder_sum(store->builder, cost->time, time);
    }
    for (size_t i = 0; !profile->sample_count && i < profile->nodes.count; i++)
        store->costs[i].samples = MAX(profile->nodes.items[i].hits, 0);
}

static void add_cost(Store *store, StackId stack, Cost cost) {
    if (!cost.samples && !cost.time)
        return;
    SampleId sample = builder_sample(store->builder, stack, 0);
    builder_add_cost(store->builder, sample, store->samples, cost.samples);
    if (store->time != NO_ID)
        builder_add_cost(store->builder, sample, store->time, cost.time);
}

static void add_placeholder(Store *store, const char *name, Cost cost) {
    Builder *builder = store->builder;
    Function function = {.name = builder_string(builder, text_of(name))};
    FrameId frame = builder_entry(builder, builder_function(builder, &function));
    add_cost(store, builder_stack(builder, ROOT_STACK, frame), cost);
}

static int64_t share(int64_t amount, int64_t part, int64_t whole) {
    double exact = (double)amount * ((double)part / (double)whole);
    return part == whole || exact >= (double)amount ? amount : llround(exact);
}

/* Each line takes its share of what is left, so the parts add up to the node's cost. */
static void add_node(Store *store, const V8Node *node, StackId stack, Cost cost) {
    Builder *builder = store->builder;
    const V8LineTicks *lines = store->profile->lines.items;
    size_t end = (size_t)node->first_line + node->line_count;
    int64_t ticks = 0;
    for (size_t i = node->first_line; i < end; i++)
        ticks += lines[i].count;
    StackId caller = builder_profile(builder)->stacks.items[stack].parent;
    StringId file = builder_profile(builder)->functions.items[node->function].file;
    for (size_t i = node->first_line; ticks > 0; ticks -= lines[i++].count) {
        Cost part = {share(cost.samples, lines[i].count, ticks),
                     share(cost.time, lines[i].count, ticks)};
        FrameId frame = builder_frame(builder, node->function, file, lines[i].line);
        add_cost(store, builder_stack(builder, caller, frame), part);
        cost = (Cost){cost.samples - part.samples, cost.time - part.time};
    }
    add_cost(store, stack, cost);
}

static void add_costs(Store *store) {
    const V8Profile *profile = store->profile;
    for (size_t i = 0; i < profile->nodes.count; i++) {
        const V8Node *node = &profile->nodes.items[i];
        if (!store->costs[i].samples)
            continue;
        if (store->stacks[i] == ROOT_STACK)
            add_placeholder(store, "(no stack)", store->costs[i]);
        else if (node->function == NO_ID) /* a root below another node */
            add_cost(store, store->stacks[i], store->costs[i]);
        else
            add_node(store, node, store->stacks[i], store->costs[i]);
    }
    Cost unknown = store->costs[profile->nodes.count];
    if (unknown.samples) {
        add_placeholder(store, "(unknown)", unknown);
        builder_note(store->builder, "Samples of nodes that the file lacks are under (unknown).");
    }
}

static void add_notes(const Store *store) {
    if (store->profile->bad_links)
        builder_note(store->builder, "The nodes do not form a tree, so some callers may be wrong.");
    if (!store->profile->sample_count)
        builder_note(store->builder,
                     "The file lists no samples, so these are the nodes' hit counts.");
    else if (store->time == NO_ID)
        builder_note(store->builder, "Not every sample has a time, so samples are only counted.");
}

void cpuprofile_store(Builder *builder, V8Profile *profile) {
    Store store = {.builder = builder, .profile = profile, .time = NO_ID};
    if (sort_by_time(profile)) {
        store.time = builder_metric(builder, text_of("time"), text_of(UNIT_SECONDS), SHAPE_STACKS);
        doubt_end(builder, profile);
    }
    store.samples = builder_metric(builder, text_of("samples"), text_of("samples"), SHAPE_STACKS);
    store.costs = NEW(Cost, profile->nodes.count + 1);
    tally_samples(&store);
    ARRAY_FREE(profile->samples);
    link_parents(profile);
    store.stacks = NEW(StackId, profile->nodes.count);
    build_stacks(&store);
    add_costs(&store);
    add_notes(&store);
    int64_t taken = builder_metric_at(builder, store.samples)->sum;
    ARRAY_EACH (metric, builder_profile(builder)->metrics)
        metric->sample_count = taken;
    free(store.stacks);
    free(store.costs);
}
