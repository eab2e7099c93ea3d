/* Turns the decoded tables into metrics, frames and samples. */
#include "parsers/formats/pprof/labels.h"

#include "parsers/shared/known_units.h"

typedef struct {
    uint32_t first, count; /* a count of 0 means that the location has not been needed yet */
} FrameRun;

typedef struct {
    Pprof *pprof;
    Parse *parse;
    Builder *builder;
    ARRAY(int64_t) scales;        /* by metric: from the file's unit to the stored one */
    FrameRun *runs;               /* by location */
    ARRAY(FrameId) frames;        /* each run goes outermost first */
    IdMap functions;              /* by function record and module */
    ARRAY(bool) has_real_call;    /* by function */
    ARRAY(SampleId) base_samples; /* those that -diff_base subtracted */
} Store;

static StringId string_at(Store *store, uint64_t index) {
    return pprof_string(store->pprof, store->parse, index);
}

static Text text_at(Store *store, uint64_t index) {
    return profile_text(builder_profile(store->builder), string_at(store, index));
}

static Text convert_unit(Text name, Text unit, int64_t *scale) {
    const KnownUnit *known = unit_spelled(unit);
    if (known) {
        *scale = known->scale;
        return text_of(known->base);
    }
    if (unit.length && !text_is(unit, "count"))
        return unit;
    if (text_ends_with(name, "objects"))
        return text_of("objects");
    if (text_is(name, "goroutine"))
        return text_of("goroutines");
    return text_last(name) == 's' ? name : text_of("events");
}

static void add_metrics(Store *store) {
    Profile *profile = builder_profile(store->builder);
    StringId preferred = string_at(store, store->pprof->default_type);
    MetricId chosen = NO_ID;
    Buffer name = {0};
    ARRAY_EACH (type, store->pprof->types) {
        int64_t scale = 1;
        Text given = text_at(store, type->name);
        Text unit = convert_unit(given, text_at(store, type->unit), &scale);
        buffer_clear(&name);
        buffer_add(&name, given.length ? given : unit);
        while (profile_find_metric(profile, buffer_text(&name)) != NO_ID)
            buffer_printf(&name, "-%zu", store->scales.count + 1);
        profile->default_metric =
            builder_metric(store->builder, buffer_text(&name), unit, SHAPE_STACKS);
        PprofType period = store->pprof->period_type;
        builder_metric_at(store->builder, profile->default_metric)->spelling = (MetricSpelling){
            scale == 1 ? string_at(store, type->unit) : 0, string_at(store, period.name),
            string_at(store, period.unit), store->pprof->period};
        if (preferred && chosen == NO_ID && string_at(store, type->name) == preferred)
            chosen = profile->default_metric;
        ARRAY_PUSH(store->scales, scale);
    }
    if (chosen != NO_ID)
        profile->default_metric = chosen;
    buffer_free(&name);
}

static FunctionId unknown_function(Store *store, StringId module) {
    builder_note(store->builder, "Addresses without names are shown as [unknown]; "
                                 "'pprof -proto BINARY PROFILE' adds the names.");
    return symbols_unknown(store->parse->symbols, module);
}

static uint32_t line_number(uint64_t line) {
    return line <= UINT32_MAX ? (uint32_t)line : 0;
}

static FunctionId add_function(Store *store, const PprofFunction *record, StringId module) {
    Text name = text_at(store, record->name);
    name = name.length ? name : text_at(store, record->symbol);
    if (!name.length)
        return unknown_function(store, module);
    Function function = symbols_describe(store->parse->symbols, name, module);
    if (string_at(store, record->symbol))
        function.symbol = string_at(store, record->symbol);
    if (string_at(store, record->file))
        function.file = string_at(store, record->file);
    if (record->line)
        function.line = line_number(record->line);
    return builder_function(store->builder, &function);
}

static FrameId line_frame(Store *store, PprofLine line, StringId module) {
    uint32_t index = id_map_get(&store->pprof->function_ids, line.function);
    if (index == NO_ID || (!line.function && store->pprof->repeats_function_id)) {
        if ((line.function || index != NO_ID) && !store->parse->cut_off)
            builder_warn(store->builder, "The file refers to functions by ids that it does not "
                                         "give them, so they are [unknown]. Export it again.");
        return builder_entry(store->builder, unknown_function(store, module));
    }
    FunctionId function = id_map_get(&store->functions, id_pair(index, module));
    if (function == NO_ID) {
        function = add_function(store, &store->pprof->functions.items[index], module);
        id_map_set(&store->functions, id_pair(index, module), function);
    }
    StringId file = builder_profile(store->builder)->functions.items[function].file;
    return builder_frame(store->builder, function, file, line_number(line.line));
}

static FrameRun add_frames(Store *store, const PprofLocation *location) {
    const Pprof *pprof = store->pprof;
    uint32_t mapping = id_map_get(&pprof->mapping_ids, location->mapping);
    StringId module = mapping == NO_ID ? 0 : string_at(store, pprof->mapping_files.items[mapping]);
    FrameRun run = {(uint32_t)store->frames.count, (uint32_t)MAX(location->line_count, 1)};
    const Profile *profile = builder_profile(store->builder);
    for (size_t i = run.count; i--;) {
        PprofLine line =
            location->line_count ? pprof->lines.items[location->first_line + i] : (PprofLine){0};
        FrameId frame = line_frame(store, line, module);
        ARRAY_PUSH(store->frames, frame);
        FunctionId function = profile->frames.items[frame].function;
        ARRAY_FILL_TO(store->has_real_call, (size_t)function + 1, false);
        store->has_real_call.items[function] |= i == run.count - 1;
    }
    return run;
}

static StackId push_location(Store *store, StackId stack, uint64_t id) {
    const Pprof *pprof = store->pprof;
    uint32_t index = id_map_get(&pprof->location_ids, id);
    bool missing = index == NO_ID;
    store->parse->cut_off |= missing;
    FrameRun *run = &store->runs[missing ? pprof->locations.count : index];
    if (!run->count)
        *run = add_frames(store, missing ? &(PprofLocation){0} : &pprof->locations.items[index]);
    size_t end = MIN((size_t)run->first + run->count, store->frames.count);
    for (size_t i = run->first; i < end; i++)
        stack = builder_stack(store->builder, stack, store->frames.items[i]);
    return stack;
}

/* By node of the stack tree, which is freed. */
static StackId *add_stacks(Store *store) {
    PathTree *tree = &store->pprof->stacks;
    StackId *stacks = NEW(StackId, tree->nodes.count);
    for (size_t id = 1; id < tree->nodes.count && !error_is_set(store->parse->error); id++) {
        PathNode node = tree->nodes.items[id];
        stacks[id] = push_location(store, stacks[node.parent], node.key);
    }
    path_tree_free(tree);
    for (FunctionId id = 0; id < store->has_real_call.count; id++)
        if (!store->has_real_call.items[id])
            builder_profile(store->builder)->functions.items[id].flags |= FUNCTION_INLINED;
    return stacks;
}

/* Each bucket becomes the sample with its index. */
static void add_samples(Store *store) {
    Pprof *pprof = store->pprof;
    StackId *stacks = add_stacks(store);
    Labels *labels = pprof_read_labels(pprof, store->parse);
    ARRAY_EACH (bucket, pprof->buckets) {
        Labels *own = &labels[bucket->labels];
        if (own->id == NO_ID)
            own->id = builder_task(store->builder, &own->task);
        SampleId id = builder_new_sample(store->builder, stacks[bucket->stack], own->id);
        if (own->is_base)
            ARRAY_PUSH(store->base_samples, id);
    }
    ARRAY_FREE(pprof->buckets);
    free(labels);
    free(stacks);
}

static void add_costs(Store *store) {
    const int64_t *value = store->pprof->values.items;
    size_t samples = builder_profile(store->builder)->samples.count;
    for (SampleId sample = 0; sample < samples; sample++) {
        for (MetricId metric = 0; metric < store->scales.count; metric++, value++) {
            int64_t cost = 0;
            if (__builtin_mul_overflow(*value, store->scales.items[metric], &cost))
                error_set(store->parse->error, "a cost exceeds 2^63; record it again");
            builder_add_cost(store->builder, sample, metric, cost);
        }
    }
}

/* In a difference, gains and losses nearly cancel, so their sum is no base for percentages. */
static void state_totals_of_difference(Store *store) {
    ARRAY_EACH (metric, builder_profile(store->builder)->metrics) {
        int64_t base = 0;
        ARRAY_EACH (sample, store->base_samples) {
            int64_t cost = column_get(&metric->self, *sample);
            base += cost == ABSENT ? 0 : llabs(cost); /* at most the metric's magnitude */
        }
        if (!base && metric->sum == metric->magnitude)
            continue;
        metric->stated_total = base ? base : metric->magnitude;
        builder_note(store->builder,
                     "Some costs are negative, as in a difference of two profiles; shares are "
                     "of %s.",
                     base ? "the base profile" : "the sum of gains and losses");
    }
}

static void add_facts(Store *store) {
    Profile *profile = builder_profile(store->builder);
    ARRAY_EACH (comment, store->pprof->comments)
        builder_fact(store->builder, "comment", text_at(store, *comment));
    Buffer duration = {0};
    if (store->pprof->duration)
        buffer_printf(&duration, "%llu ms", (unsigned long long)store->pprof->duration / 1000000);
    builder_fact(store->builder, "duration", buffer_text(&duration));
    buffer_free(&duration);
    MetricId samples = profile_find_metric(profile, text_of("samples"));
    if (samples == NO_ID ||
        profile->metrics.items[samples].unit != profile->metrics.items[samples].name)
        return;
    ARRAY_EACH (metric, profile->metrics)
        metric->sample_count = profile->metrics.items[samples].magnitude;
}

void pprof_store(Pprof *pprof, Parse *parse) {
    Store store = {.pprof = pprof, .parse = parse, .builder = parse->builder};
    store.runs = NEW(FrameRun, pprof->locations.count + 1);
    add_metrics(&store);
    if (!error_is_set(parse->error)) {
        add_samples(&store);
        add_costs(&store);
        add_facts(&store);
    }
    if (!error_is_set(parse->error))
        state_totals_of_difference(&store);
    free(store.runs);
    ARRAY_FREE(store.scales);
    ARRAY_FREE(store.frames);
    ARRAY_FREE(store.has_real_call);
    ARRAY_FREE(store.base_samples);
    id_map_free(&store.functions);
}
