#include "src/compilers/clang_profile.h"

#include "parsers/load/read.h"
#include "src/compilers/events.h"

/* Between two readings, CPU time is taken to grow evenly. `next` moves on with the time. */
static int64_t cpu_at(const Compile *compile, int64_t time, size_t *next) {
    const ClockReading *readings = compile->readings.items;
    while (*next > 1 && readings[*next - 1].time > time)
        --*next;
    while (*next + 1 < compile->readings.count && readings[*next].time < time)
        ++*next;
    ClockReading from = readings[*next - 1];
    ClockReading to = readings[*next];
    return from.cpu +
           amount_share(to.cpu - from.cpu, MAX(time - from.time, 0), MAX(to.time - from.time, 1));
}

/* A trace that the user asked for may be left from an earlier build. */
static bool is_of_this_run(const Compile *compile, const Profile *profile) {
    enum { ROUNDING = NANOSECONDS / 1000 };
    return profile->times.clock == TIMES_CALENDAR && compile->readings.count > 1 &&
           profile->period.start >= compile->readings.items[0].time - ROUNDING &&
           profile->period.end <= ARRAY_LAST(compile->readings).time + ROUNDING;
}

static bool put_in_cpu_time(const Compile *compile, Builder *builder) {
    Profile *profile = builder_profile(builder);
    if (!profile->metrics.count || profile->metrics.items[0].build != BUILD_TRACE ||
        !is_of_this_run(compile, profile))
        return false;
    Column *costs = &profile->metrics.items[0].self;
    memset(costs->items, 0, costs->count * sizeof *costs->items);
    int64_t traced = 0;
    size_t next = 1;
    TimeReader reader = time_log_read(&profile->times);
    for (TimedCost entry; time_log_next(&reader, &entry);) {
        int64_t before = cpu_at(compile, entry.time, &next);
        int64_t cost = MAX(cpu_at(compile, entry.time + entry.cost, &next) - before, 0);
        costs->items[entry.sample] += cost;
        traced += cost;
    }
    StringId name = builder_string(builder, text_of(PHASE_STARTUP));
    FunctionId rest = builder_function(builder, &(Function){.name = name, .phase = name});
    StackId stack = builder_stack(builder, ROOT_STACK, builder_entry(builder, rest));
    builder_add_cost(builder, builder_sample(builder, stack, 0), 0, MAX(compile->cpu - traced, 0));
    return time_log_close(&reader) == 0;
}

void clang_profile_make(Compile *compile) {
    Error error = {0};
    Input *input = input_from_descriptor(compile->trace, NULL, &error);
    compile->trace = -1;
    Builder *builder = builder_create(&error);
    ReadOptions options = {.detection.format = format_named("trace"),
                           .parse.keep_times = true,
                           .name = text_of(""),
                           .must_be_whole = true};
    if (input)
        read_records(builder, input, &options, &error);
    if (!error_is_set(&error) && !put_in_cpu_time(compile, builder))
        error_set(&error, "it is not of this compile");
    compile->profile = builder_finish(builder);
    compile->basis = compile->profile ? BASIS_TRACED : BASIS_NO_TRACE;
    input_close(input);
}
