/* Later lines refer to earlier ones by their order, so each must add an item of its own. */
#include "parsers/formats/recording/kept.h"

#include "model/profile/limits.h"

static Profile *profile_of(const KeptReader *reader) {
    return builder_profile(reader->parse->builder);
}

static size_t take_name(LineFields *line, const KeptNames *names) {
    return field_choice(line, names->items, names->count);
}

static void read_kept(KeptReader *reader, LineFields *line) {
    builder_fact(reader->parse->builder, "kept from", field_text(line));
    profile_of(reader)->times.clock = (Clock)take_name(line, &KEPT_CLOCKS);
}

static void read_note(KeptReader *reader, LineFields *line) {
    Severity severity = (Severity)take_name(line, &KEPT_SEVERITIES);
    Text text = field_text(line);
    if (fields_are_sound(line))
        builder_add_note(reader->parse->builder, severity, "%s", text.start);
}

static void read_planned(KeptReader *reader, LineFields *line) {
    StringPool *planned = &profile_of(reader)->planned_units;
    if (!planned->texts.count)
        string_pool_init(planned);
    string_pool_intern(planned, field_text(line));
}

static void read_metric(KeptReader *reader, LineFields *line) {
    Builder *builder = reader->parse->builder;
    Profile *profile = profile_of(reader);
    Text name = profile_text(profile, field_string(line, builder));
    Text unit = profile_text(profile, field_string(line, builder));
    Shape shape = (Shape)take_name(line, &KEPT_SHAPES);
    BuildKind build = (BuildKind)take_name(line, &KEPT_BUILDS);
    bool is_default = field_below(line, 2);
    bool omits_rows = field_below(line, 2);
    line->is_bad |= profile_find_metric(profile, name) != NO_ID ||
                    (shape == SHAPE_STACKS) != (build == BUILD_TRACE);
    if (!fields_are_sound(line))
        return;
    MetricId id = builder_metric(builder, name, unit, shape);
    builder_metric_at(builder, id)->build = build;
    builder_metric_at(builder, id)->omits_rows = omits_rows;
    profile->default_metric = is_default ? id : profile->default_metric;
}

static void read_function(KeptReader *reader, LineFields *line) {
    Builder *builder = reader->parse->builder;
    Function function = {0};
    StringId *strings[] = {&function.name,   &function.symbol, &function.full_name,
                           &function.module, &function.file,   &function.phase};
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        *strings[i] = field_string(line, builder);
    function.line = field_word(line);
    function.variant = field_word(line);
    function.flags = kept_read_flags(line);
    size_t next = profile_of(reader)->functions.count;
    line->is_bad = line->is_bad || builder_function(builder, &function) != next;
}

static void read_stack(KeptReader *reader, LineFields *line) {
    Builder *builder = reader->parse->builder;
    size_t next = profile_of(reader)->stacks.count;
    StackId parent = field_id(line, next);
    FunctionId function = field_id(line, profile_of(reader)->functions.count);
    line->is_bad =
        line->is_bad || builder_stack(builder, parent, builder_entry(builder, function)) != next;
}

static void read_task(KeptReader *reader, LineFields *line) {
    Task task = task_named(field_string(line, reader->parse->builder));
    task.pid = field_integer(line);
    task.tid = field_integer(line);
    task.variant = field_word(line);
    task.period.start = field_integer(line);
    task.period.end = field_integer(line);
    size_t next = profile_of(reader)->tasks.count;
    line->is_bad = line->is_bad || task.period.end < task.period.start ||
                   (task.period.start == ABSENT) != (task.period.end == ABSENT) ||
                   builder_task(reader->parse->builder, &task) != next;
}

/* Only a metric of stacks has costs deeper than one frame. */
static bool fits(const Profile *profile, SampleId sample, MetricId metric) {
    return profile->metrics.items[metric].shape == SHAPE_STACKS ||
           profile->stacks.items[profile->samples.items[sample].stack].parent == ROOT_STACK;
}

static void read_sample(KeptReader *reader, LineFields *line) {
    Builder *builder = reader->parse->builder;
    const Profile *profile = profile_of(reader);
    StackId stack = field_id(line, profile->stacks.count);
    TaskId task = field_id(line, profile->tasks.count);
    int64_t calls = field_amount(line);
    line->is_bad |= stack == ROOT_STACK;
    if (line->is_bad)
        return;
    SampleId sample = builder_new_sample(builder, stack, task);
    builder_add_calls(builder, sample, calls);
    for (MetricId metric = 0; metric < profile->metrics.count && !line->is_bad; metric++) {
        int64_t cost = field_amount(line);
        line->is_bad |= cost != ABSENT && !fits(profile, sample, metric);
        builder_add_cost(builder, sample, metric, line->is_bad ? ABSENT : cost);
    }
}

static void read_printed(KeptReader *reader, LineFields *line) {
    const Profile *profile = profile_of(reader);
    SampleId sample = field_id(line, profile->samples.count);
    MetricId metric = field_id(line, profile->metrics.count);
    Printed printed = {.total = field_amount(line), .self_percent = NAN, .total_percent = NAN};
    printed.rows = field_id(line, LIMIT_ITEMS);
    line->is_bad = line->is_bad || profile->metrics.items[metric].shape == SHAPE_STACKS ||
                   !fits(profile, sample, metric);
    if (!line->is_bad)
        builder_add_printed(reader->parse->builder, sample, metric, printed);
}

static void read_arc(KeptReader *reader, LineFields *line) {
    Builder *builder = reader->parse->builder;
    const Profile *profile = profile_of(reader);
    FunctionId caller = field_id(line, profile->functions.count);
    FunctionId callee = field_id(line, profile->functions.count);
    if (line->is_bad)
        return;
    ArcId arc = builder_arc(builder, builder_entry(builder, caller), callee, 0);
    for (MetricId metric = 0; metric < profile->metrics.count && !line->is_bad; metric++) {
        int64_t cost = field_amount(line);
        builder_add_arc_cost(builder, arc, metric, line->is_bad ? ABSENT : cost, ABSENT);
    }
}

static void read_step(KeptReader *reader, LineFields *line) {
    Profile *profile = profile_of(reader);
    Interval step = {.sample = field_id(line, profile->samples.count), .parent = NO_ID};
    step.start = field_below(line, LARGEST_FIELD);
    step.end = field_below(line, LARGEST_FIELD);
    line->is_bad |= step.end < step.start;
    if (line->is_bad)
        return;
    ARRAY_PUSH(profile->timeline, step);
    reader->steps_length =
        builder_sum(reader->parse->builder, reader->steps_length, step.end - step.start);
}

static void read_excerpt(KeptReader *reader, LineFields *line) {
    FunctionId function = field_optional_id(line, profile_of(reader)->functions.count);
    uint32_t number = field_word(line);
    Text text = field_text(line);
    if (!line->is_bad)
        builder_excerpt(reader->parse->builder, function, number, text);
}

static void read_time(KeptReader *reader, LineFields *line) {
    const Profile *profile = profile_of(reader);
    TimedCost entry = {.kind = (TimedKind)take_name(line, &KEPT_TIMES)};
    entry.sample = field_id(line, profile->samples.count);
    entry.metric = field_id(line, profile->metrics.count);
    entry.time = (int64_t)((uint64_t)reader->last_time + (uint64_t)field_integer(line));
    entry.cost = field_below(line, LARGEST_FIELD);
    reader->last_time = entry.time;
    line->is_bad = line->is_bad || profile->metrics.items[entry.metric].shape != SHAPE_STACKS;
    if (!line->is_bad && reader->parse->options.keep_times)
        builder_log_time(reader->parse->builder, entry);
}

static void read_unit(KeptReader *reader, LineFields *line) {
    CompiledUnit unit = {.task = field_id(line, profile_of(reader)->tasks.count)};
    unit.step = field_id(line, profile_of(reader)->tasks.count);
    line->is_bad = line->is_bad || !graph_end_unit(reader->graph, unit);
}

static void read_end(KeptReader *reader, LineFields *line) {
    reader->has_ended = fields_are_sound(line);
}

bool kept_read(KeptReader *reader, Text keyword, LineFields *line) {
    static const struct {
        const char *keyword;
        void (*read)(KeptReader *reader, LineFields *line);
    } LINES[] = {
        {"time", read_time},         {"sample", read_sample},   {"stack", read_stack},
        {"function", read_function}, {"printed", read_printed}, {"excerpt", read_excerpt},
        {"task", read_task},         {"step", read_step},       {"arc", read_arc},
        {"planned", read_planned},   {"metric", read_metric},   {"note", read_note},
        {"kept", read_kept},         {"unit", read_unit},       {"end", read_end},
    };
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        if (text_is(keyword, LINES[i].keyword)) {
            LINES[i].read(reader, line);
            return fields_are_sound(line);
        }
    }
    return false;
}
