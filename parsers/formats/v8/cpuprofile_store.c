/* Turns a .cpuprofile's samples into costs. */
#include "parsers/formats/v8/cpuprofile.h"

typedef struct {
    int64_t samples, time;
} Cost;

typedef struct {
    Builder *builder;
    V8Profile *profile;
    Cost *costs;      /* by node, and then one for samples of unknown nodes */
    SampleId *logged; /* likewise, the sample that its times are logged for; NULL unless they are */
    MetricId time;    /* NO_ID without usable times */
    MetricId samples;
} Store;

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

static size_t node_of(const V8Profile *profile, const V8Sample *sample) {
    return v8_tree_find(&profile->tree, 0, sample->id);
}

static int64_t duration_of(const Store *store, const V8Sample *sample) {
    const V8Profile *profile = store->profile;
    double until = sample == &ARRAY_LAST(profile->samples) ? profile->end : sample[1].at;
    return store->time != NO_ID && until > sample->at
               ? builder_amount(store->builder, store->time, (until - sample->at) / 1e6)
               : 0;
}

static void tally_samples(Store *store) {
    const V8Profile *profile = store->profile;
    ARRAY_EACH (sample, profile->samples) {
        if (sample->id == NO_ID)
            continue;
        Cost *cost = &store->costs[node_of(profile, sample)];
        cost->samples++;
        cost->time = builder_sum(store->builder, cost->time, duration_of(store, sample));
    }
    for (size_t i = 0; !profile->sample_count && i < profile->tree.nodes.count; i++)
        store->costs[i].samples = profile->tree.nodes.items[i].amount;
}

static void log_times(const Store *store) {
    const V8Profile *profile = store->profile;
    /* In a loop of their own, these lookups' cache misses overlap. */
    ARRAY_EACH (sample, profile->samples)
        if (sample->id != NO_ID)
            sample->logged = store->logged[node_of(profile, sample)];
    int64_t clock = 0;
    builder_profile(store->builder)->times.counter = store->samples;
    ARRAY_EACH (sample, profile->samples) {
        int64_t duration = duration_of(store, sample);
        if (sample->id != NO_ID)
            builder_log_time(store->builder, (TimedCost){clock, duration, sample->logged,
                                                         store->time, TIMED_SAMPLE, 0});
        clock = builder_sum(store->builder, clock, duration);
    }
    builder_task_ran(store->builder, 0, (Period){0, clock});
}

static void add_cost(Store *store, StackId stack, Cost cost) {
    if (!cost.samples && !cost.time)
        return;
    SampleId sample = builder_sample(store->builder, stack, 0);
    builder_add_cost(store->builder, sample, store->samples, cost.samples);
    if (store->time != NO_ID)
        builder_add_cost(store->builder, sample, store->time, cost.time);
}

/* Each line takes its share of what is left, so the parts add up to the node's cost. Returns the
 * rest. */
static Cost share_among_lines(Store *store, const V8Node *node, StackId stack, Cost cost) {
    Builder *builder = store->builder;
    const V8LineTicks *lines = store->profile->tree.lines.items;
    size_t end = (size_t)node->first_line + node->line_count;
    int64_t ticks = 0;
    for (size_t i = node->first_line; i < end; i++)
        ticks += lines[i].count;
    int64_t kept = 0; /* the ticks of the function's own line, whose cost is logged there already */
    for (size_t i = node->first_line; ticks > 0; ticks -= lines[i++].count) {
        Cost part = {amount_share(cost.samples, lines[i].count, ticks),
                     amount_share(cost.time, lines[i].count, ticks)};
        StackId line = v8_tree_stack_at_line(&store->profile->tree, node, lines[i].line);
        add_cost(store, line, part);
        if (store->logged && line != stack)
            ARRAY_PUSH(builder_profile(builder)->times.shares,
                       (TimedShare){builder_sample(builder, stack, 0),
                                    builder_sample(builder, line, 0), lines[i].count,
                                    ticks + kept});
        kept += line == stack ? lines[i].count : 0;
        cost = (Cost){cost.samples - part.samples, cost.time - part.time};
    }
    return cost;
}

static void add_node(Store *store, size_t index) {
    V8Tree *tree = &store->profile->tree;
    Cost cost = store->costs[index];
    StackId stack = v8_tree_stack(tree, index);
    if (index < tree->nodes.count && tree->nodes.items[index].frame != NO_ID)
        cost = share_among_lines(store, &tree->nodes.items[index], stack, cost);
    add_cost(store, stack, cost);
    if (store->logged)
        store->logged[index] = builder_sample(store->builder, stack, 0);
}

static void add_notes(const Store *store) {
    if (!store->profile->sample_count)
        builder_note(store->builder,
                     "The file lists no samples, so these are the nodes' hit counts.");
    else if (store->time == NO_ID)
        builder_note(store->builder, "Not every sample has a time, so samples are only counted.");
}

void cpuprofile_store(Parse *parse, V8Profile *profile) {
    Builder *builder = parse->builder;
    Store store = {.builder = builder, .profile = profile, .time = NO_ID};
    if (sort_by_time(profile)) {
        store.time = builder_metric(builder, text_of("time"), text_of(UNIT_SECONDS), SHAPE_STACKS);
        doubt_end(builder, profile);
    }
    store.samples = builder_metric(builder, text_of("samples"), text_of("samples"), SHAPE_STACKS);
    v8_tree_link(&profile->tree);
    store.costs = NEW(Cost, profile->tree.nodes.count + 1);
    tally_samples(&store);
    if (store.time != NO_ID && parse->options.keep_times)
        store.logged = NEW(SampleId, profile->tree.nodes.count + 1);
    else
        ARRAY_FREE(profile->samples);
    for (size_t i = 0; i <= profile->tree.nodes.count; i++)
        if (store.costs[i].samples)
            add_node(&store, i);
    if (store.logged)
        log_times(&store);
    add_notes(&store);
    int64_t taken = builder_metric_at(builder, store.samples)->sum;
    ARRAY_EACH (metric, builder_profile(builder)->metrics)
        metric->sample_count = taken;
    free(store.costs);
    free(store.logged);
}
