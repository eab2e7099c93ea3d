#include "parsers/formats/perf/script_samples.h"

#include "model/profile/limits.h"
#include "parsers/formats/perf/conventions.h"

/* Nearly every line needs only a FrameId, which the index stores directly. This bit marks the other
 * values, which refer to a Site. */
#define IN_SITES (UINT32_C(1) << 31)

void script_samples_init(ScriptSamples *samples, Parse *parse, ScriptAddresses *addresses) {
    *samples = (ScriptSamples){.parse = parse, .addresses = addresses};
}

void script_samples_free(ScriptSamples *samples) {
    fingerprint_map_free(&samples->site_of_key);
    ARRAY_FREE(samples->sites);
    ARRAY_FREE(samples->frames);
}

static FrameId entry_of(Parse *parse, const Site *site) {
    Text symbol = profile_text(builder_profile(parse->builder), site->symbol);
    return builder_entry(parse->builder,
                         symbol.length ? symbols_function(parse->symbols, symbol, site->module)
                                       : symbols_unknown(parse->symbols, site->module));
}

static uint32_t add_site(ScriptSamples *samples, Text line, Fingerprint key) {
    ScriptFrame frame;
    if (!script_split_frame(line, &frame))
        return NO_ID;
    Site site = {.inlined = frame.inlined};
    site.symbol = builder_string(samples->parse->builder, frame.symbol);
    site.module = builder_string(samples->parse->builder, frame.module);
    site.frame = site.module ? entry_of(samples->parse, &site) : NO_ID;
    uint32_t id = site.frame;
    if (site.frame == NO_ID || site.inlined) {
        id = IN_SITES | (uint32_t)samples->sites.count;
        ARRAY_PUSH(samples->sites, site);
    }
    fingerprint_map_set(&samples->site_of_key, key, id);
    return id;
}

static bool push_frame(ScriptSamples *samples, Text line, size_t position) {
    Fingerprint key = {0};
    Text address = script_frame_key(line, &key);
    if (!address.length)
        return false;
    uint32_t id = fingerprint_map_get(&samples->site_of_key, key);
    id = id != NO_ID ? id : add_site(samples, line, key);
    if (id == NO_ID)
        return false;
    ARRAY_RESERVE(samples->frames, position + 1);
    samples->frames.count = position + 1;
    Site *site = &samples->frames.items[position];
    *site = id & IN_SITES ? samples->sites.items[id & ~IN_SITES] : (Site){.frame = id};
    if (samples->addresses)
        site->offset = script_frame_offset(line);
    /* Unless addresses are kept, they are needed only to find the module of an inlined frame. */
    if (samples->addresses || site->frame == NO_ID || (position && site[-1].frame == NO_ID))
        text_to_hex(address, &site->address);
    return true;
}

/* -1 is an id that the kernel no longer had. */
static int64_t read_id(Text text) {
    int64_t id = 0;
    return text_to_digits(text, &id) ? id : ABSENT;
}

static void read_ids(ScriptSamples *samples, Text ids) {
    size_t slash = text_find_byte(ids, '/');
    samples->has_one_id = slash == TEXT_NOT_FOUND;
    samples->pid = read_id(text_before(ids, slash));
    samples->tid = samples->has_one_id ? samples->pid : read_id(text_from(ids, slash + 1));
}

void script_sample_start(ScriptSamples *samples, const ScriptHeader *header) {
    samples->thread = builder_string(samples->parse->builder, header->comm);
    samples->event = builder_string(samples->parse->builder, header->event);
    samples->period = header->has_period ? header->period : ABSENT;
    samples->time = header->has_time ? header->time : ABSENT;
    read_ids(samples, header->has_pid ? header->ids : text_of(""));
    samples->frames.count = 0;
    samples->has_chain = false;
    push_frame(samples, header->frame, 0);
}

bool script_sample_add_frame(ScriptSamples *samples, Text line) {
    /* Store the stack now, since it may never end. The builder will refuse it as too deep. */
    if (samples->frames.count > LIMIT_STACK_DEPTH) {
        script_sample_store(samples);
        samples->frames.count = 0;
    }
    /* Before a call chain, an address in the header is that of data. */
    bool added = push_frame(samples, line, samples->has_chain ? samples->frames.count : 0);
    samples->has_chain |= added;
    return added;
}

void script_sample_add_source(ScriptSamples *samples, const ScriptSource *source) {
    Site *site = &ARRAY_LAST(samples->frames);
    site->file = builder_string(samples->parse->builder, source->file);
    site->line = source->line;
    site->inlined |= source->inlined;
}

static FrameId frame_of(Parse *parse, Site *site, const Site *caller) {
    if (site->inlined && site->frame == NO_ID && caller && caller->address == site->address)
        site->module = profile_function_of(builder_profile(parse->builder), caller->frame)->module;
    if (site->frame == NO_ID)
        site->frame = entry_of(parse, site);
    FrameId entry = site->frame;
    if (!site->inlined && !site->file)
        return entry;
    Profile *profile = builder_profile(parse->builder);
    FunctionId function = profile->frames.items[entry].function;
    if (site->inlined)
        profile->functions.items[function].flags |= FUNCTION_INLINED;
    return site->file ? builder_frame(parse->builder, function, site->file, site->line) : entry;
}

static MetricId metric_of(const ScriptSamples *samples) {
    Builder *builder = samples->parse->builder;
    const Profile *profile = builder_profile(builder);
    bool has_period = samples->period != ABSENT;
    Text name = samples->event ? profile_text(profile, samples->event)
                               : text_of(has_period ? "period" : "samples");
    Text unit = text_of(has_period ? perf_event_unit(name) : "samples");
    MetricId metric = builder_metric(builder, name, unit, SHAPE_FLAT);
    if (text_equal(profile_text(profile, builder_metric_at(builder, metric)->unit), unit))
        return metric;
    /* Counts of samples must not be added to periods. */
    Buffer other = {0};
    buffer_printf(&other, "%.*s (%.*s)", TEXT_ARGS(name), TEXT_ARGS(unit));
    metric = builder_metric(builder, buffer_text(&other), unit, SHAPE_FLAT);
    buffer_free(&other);
    builder_note(builder, "Only some samples have a period; the others are a metric of their own.");
    return metric;
}

static TaskId task_of(const ScriptSamples *samples) {
    Task task = task_named(samples->thread);
    task.pid = samples->pid;
    task.tid = samples->tid;
    task.flags = samples->has_one_id && task.pid != ABSENT ? TASK_PID_IS_TID : 0;
    task.period = (Period){samples->time, samples->time};
    return builder_task(samples->parse->builder, &task);
}

void script_sample_store(ScriptSamples *samples) {
    Builder *builder = samples->parse->builder;
    if (!samples->frames.count)
        ARRAY_PUSH(samples->frames, (Site){.frame = NO_ID});
    StackId stack = ROOT_STACK;
    const Site *caller = NULL;
    for (size_t i = samples->frames.count; i-- > 0;) {
        Site *site = &samples->frames.items[i];
        FrameId frame = frame_of(samples->parse, site, caller);
        if (samples->addresses)
            frame = script_addresses_frame(samples->addresses, frame, site->address, site->offset,
                                           i ? site[-1].frame : NO_ID);
        stack = builder_stack(builder, stack, frame);
        caller = site;
    }
    MetricId id = metric_of(samples);
    perf_add_sample(samples->parse, builder_sample(builder, stack, task_of(samples)), id,
                    samples->period == ABSENT ? 1 : samples->period, samples->time);
    if (samples->has_chain)
        builder_metric_at(builder, id)->shape = SHAPE_STACKS;
}
