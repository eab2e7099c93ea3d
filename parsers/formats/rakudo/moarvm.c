/* Stores MoarVM's calls, allocations and collections. Until the end, the task of a sample is the
 * index of its tree. */
#include "parsers/formats/rakudo/moarvm.h"

/* In the order of their ids. */
enum { TIME, ALLOCATIONS, TYPES, INTERPRETED, DEOPTS };

enum { PER_MICROSECOND = NANOSECONDS / 1000000 };
/* Thirty years. MoarVM subtracts callees' time without a sign, which can wrap round. */
#define LONGEST_TIME INT64_C(1000000000000000)

void moar_begin(MoarProfile *moar, Parse *parse) {
    static const char *const METRICS[][2] = {[TIME] = {"time", UNIT_SECONDS},
                                             [ALLOCATIONS] = {"allocations", "objects"},
                                             [TYPES] = {"types", "objects"},
                                             [INTERPRETED] = {"interpreted", "calls"},
                                             [DEOPTS] = {"deopts", "deopts"}};
    *moar = (MoarProfile){.parse = parse};
    for (size_t i = 0; i < COUNT_OF(METRICS); i++)
        builder_metric(parse->builder, text_of(METRICS[i][0]), text_of(METRICS[i][1]),
                       SHAPE_STACKS);
}

FrameId moar_routine_frame(MoarProfile *moar, Text name, Text file, int64_t line) {
    Builder *builder = moar->parse->builder;
    Function function = {.name = builder_string(builder, name.length ? name : text_of("(block)")),
                         .file = builder_string(builder, file),
                         .line = line > 0 && line < INT32_MAX ? (uint32_t)line : 0};
    return builder_entry(builder, builder_function(builder, &function));
}

void moar_define_type(MoarProfile *moar, int64_t id, Text name) {
    Buffer label = {0};
    buffer_printf(&label, "new %.*s", TEXT_ARGS(name));
    id_map_set(&moar->types, (uint64_t)id,
               builder_named_frame(moar->parse->builder, buffer_text(&label)));
    buffer_free(&label);
}

static FrameId frame_of(MoarProfile *moar, const IdMap *frames, int64_t id) {
    FrameId frame = id_map_get(frames, (uint64_t)id);
    if (frame != NO_ID)
        return frame;
    builder_warn(moar->parse->builder, "Routines or types that the file does not name are "
                                       "(unknown). Open it as MoarVM wrote it.");
    return builder_named_frame(moar->parse->builder, text_of("(unknown)"));
}

static bool is_time(int64_t microseconds) {
    return microseconds >= 0 && microseconds < LONGEST_TIME;
}

static int64_t add_counts(Builder *builder, int64_t a, int64_t b) {
    return builder_sum(builder, MAX(a, 0), MAX(b, 0));
}

SampleId moar_add_call(MoarProfile *moar, SampleId caller, const MoarCall *call) {
    Builder *builder = moar->parse->builder;
    Sample above = {ROOT_STACK, (TaskId)moar->trees.count};
    if (caller != NO_ID)
        above = builder_profile(builder)->samples.items[caller];
    else
        ARRAY_PUSH(moar->trees, (MoarThread){.id = ABSENT});
    StackId stack =
        builder_stack(builder, above.stack, frame_of(moar, &moar->routines, call->routine));
    SampleId sample = builder_new_sample(builder, stack, above.task);
    int64_t entries = MAX(call->entries, 0);
    int64_t optimised = add_counts(builder, call->specialised_entries, call->compiled_entries);
    moar->untimed_calls += !is_time(call->exclusive_time);
    builder_add_calls(builder, sample, entries);
    builder_add_cost(builder, sample, TIME,
                     is_time(call->exclusive_time) ? call->exclusive_time * PER_MICROSECOND : 0);
    /* Even a cost of 0 makes the metric count this path's calls. */
    builder_add_cost(builder, sample, ALLOCATIONS, 0);
    builder_add_cost(builder, sample, INTERPRETED, MAX(entries - optimised, 0));
    builder_add_cost(builder, sample, DEOPTS,
                     add_counts(builder, call->deopts_of_one, call->deopts_of_all));
    return sample;
}

void moar_add_allocations(MoarProfile *moar, SampleId call, int64_t type, int64_t count) {
    Builder *builder = moar->parse->builder;
    if (count <= 0)
        return;
    Sample site = builder_profile(builder)->samples.items[call];
    StackId stack = builder_stack(builder, site.stack, frame_of(moar, &moar->types, type));
    builder_add_cost(builder, call, ALLOCATIONS, count);
    builder_add_cost(builder, builder_new_sample(builder, stack, site.task), TYPES, count);
}

void moar_set_thread(MoarProfile *moar, SampleId call, MoarThread thread) {
    moar->trees.items[builder_profile(moar->parse->builder)->samples.items[call].task] = thread;
}

/* MoarVM's numbers for threads are not the system's. */
static TaskId task_of(Builder *builder, int64_t thread) {
    if (thread == ABSENT)
        return 0;
    Buffer name = {0};
    buffer_printf(&name, "thread %lld", (long long)thread);
    Task task = task_named(builder_string(builder, buffer_text(&name)));
    task.tid = thread;
    buffer_free(&name);
    return builder_task(builder, &task);
}

static void add_time_fact(Builder *builder, const char *name, int64_t microseconds) {
    Buffer value = {0};
    buffer_printf(&value, "%lld ms", (long long)(microseconds / 1000));
    if (microseconds > 0)
        builder_fact(builder, name, buffer_text(&value));
    buffer_free(&value);
}

static void assign_threads(MoarProfile *moar) {
    Builder *builder = moar->parse->builder;
    TaskId *tasks = NEW(TaskId, moar->trees.count);
    for (size_t tree = 0; tree < moar->trees.count; tree++)
        tasks[tree] = task_of(builder, moar->trees.items[tree].id);
    ARRAY_EACH (sample, builder_profile(builder)->samples)
        sample->task = tasks[sample->task];
    free(tasks);
    if (moar->trees.count) {
        add_time_fact(builder, "Duration", moar->trees.items[0].total_time);
        add_time_fact(builder, "Specialiser", moar->trees.items[0].specialiser_time);
    }
    if (moar->trees.count > 1)
        builder_note(builder, "Times are wall time, so threads count while they wait. The main "
                              "one is --tid 1.");
}

static void add_collections(MoarProfile *moar) {
    Builder *builder = moar->parse->builder;
    ARRAY_EACH (run, moar->collections) {
        if (!is_time(run->time))
            continue;
        MetricId metric =
            builder_metric(builder, text_of("gc"), text_of(UNIT_SECONDS), SHAPE_STACKS);
        StackId stack = builder_named_stack(
            builder, text_of(run->is_full > 0 ? "(full collection)" : "(nursery collection)"));
        SampleId sample = builder_sample(builder, stack, task_of(builder, run->thread));
        builder_add_calls(builder, sample, 1);
        parse_add_timed(moar->parse,
                        (TimedCost){is_time(run->start) ? run->start * PER_MICROSECOND : ABSENT,
                                    run->time * PER_MICROSECOND, sample, metric, TIMED_CALL, 0});
    }
}

/* Every compile calls these two, and neither recurs. */
static bool is_never_recursive(const Profile *profile, FrameId frame) {
    Text name = profile_text(profile, profile_function_of(profile, frame)->name);
    return text_is(name, "add_uint16") || text_is(name, "add_uint32");
}

/* MoarVM 2022.12 misses the return of a routine that gives an unsigned integer, and records all
 * later calls below it. That looks like a recursion, and it makes the stacks very deep. */
static void warn_of_missed_returns(Builder *builder) {
    enum { SUSPECT_DEPTH = 2000 };
    const Profile *profile = builder_profile(builder);
    uint32_t *depths = NEW(uint32_t, profile->stacks.count);
    uint32_t deepest = 0;
    bool is_certain = false;
    for (StackId id = 1; id < profile->stacks.count; id++) {
        Stack stack = profile->stacks.items[id];
        depths[id] = depths[stack.parent] + 1;
        deepest = MAX(deepest, depths[id]);
        is_certain |= profile->stacks.items[stack.parent].frame == stack.frame &&
                      is_never_recursive(profile, stack.frame);
    }
    free(depths);
    if (is_certain)
        builder_warn(builder, "MoarVM missed some returns, so totals and callers are wrong. Go by "
                              "self time and calls, and by --stagestats for the stages.");
    else if (deepest >= SUSPECT_DEPTH)
        builder_warn(builder,
                     "Stacks are up to %u deep. Unless the program recurs so far, MoarVM missed "
                     "some returns; then go by self time and calls.",
                     deepest);
}

void moar_finish(MoarProfile *moar) {
    Builder *builder = moar->parse->builder;
    assign_threads(moar);
    if (moar->trees.count)
        add_collections(moar);
    warn_of_missed_returns(builder);
    if (moar->lost_calls)
        builder_warn(builder,
                     "Calls whose caller the file lacks start a tree of their own: %zu. "
                     "Open it as MoarVM wrote it.",
                     moar->lost_calls);
    if (moar->untimed_calls)
        builder_warn(builder,
                     "Calls with an impossible time count as taking none: %zu. Their "
                     "callers' totals are too low.",
                     moar->untimed_calls);
    id_map_free(&moar->routines);
    id_map_free(&moar->types);
    ARRAY_FREE(moar->trees);
    ARRAY_FREE(moar->collections);
}
