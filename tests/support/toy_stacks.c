#include "tests/support/toy_stacks.h"

#include <stdio.h>

Toy toy_create(Random *random) {
    Toy toy = {0};
    for (ToySample *sample = toy.samples; sample < toy.samples + TOY_SAMPLES; sample++) {
        sample->depth = random_below(random, TOY_DEPTH + 1);
        sample->thread = random_below(random, 2);
        sample->cost = 1 + random_below(random, 100);
        for (size_t i = 0; i < sample->depth; i++) {
            sample->frames[i].function = random_below(random, MIN(i + 2, TOY_FUNCTIONS));
            sample->frames[i].line = 1 + random_below(random, TOY_LINES);
        }
    }
    return toy;
}

static StringId numbered(Builder *builder, const char *prefix, uint32_t number,
                         const char *suffix) {
    char name[16];
    snprintf(name, sizeof name, "%s%u%s", prefix, number, suffix);
    return builder_string(builder, text_of(name));
}

Profile *toy_profile(const Toy *toy) {
    Error error = {0};
    Builder *builder = builder_create(&error);
    builder_profile(builder)->format = "toy";
    MetricId metric = builder_metric(builder, text_of("samples"), text_of("samples"), SHAPE_STACKS);
    for (const ToySample *sample = toy->samples; sample < toy->samples + TOY_SAMPLES; sample++) {
        StackId stack = ROOT_STACK;
        for (size_t i = 0; i < sample->depth; i++) {
            uint32_t number = sample->frames[i].function;
            Function function = {.name = numbered(builder, "f", number, ""),
                                 .module = numbered(builder, "m", number % 3, ""),
                                 .file = numbered(builder, "s", number, ".c"),
                                 .line = 1};
            FrameId frame = builder_frame(builder, builder_function(builder, &function),
                                          function.file, sample->frames[i].line);
            stack = builder_stack(builder, stack, frame);
        }
        Task task = task_named(numbered(builder, "t", sample->thread, ""));
        task.tid = sample->thread;
        TaskId thread = builder_task(builder, &task);
        SampleId id = builder_sample(builder, stack, thread);
        int64_t time = (sample - toy->samples) * NANOSECONDS;
        builder_add_cost(builder, id, metric, sample->cost);
        builder_task_ran(builder, thread, (Period){time, time});
        builder_log_time(builder, (TimedCost){time, sample->cost, id, metric, TIMED_INSTANT});
    }
    return builder_finish(builder);
}
