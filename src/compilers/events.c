#include "src/compilers/events.h"

#include "parsers/shared/paths.h"

void events_begin(Events *events, Text directory) {
    *events = (Events){.directory = directory};
    events->builder = builder_create(&events->error);
    builder_metric(events->builder, text_of(METRIC_COMPILE), text_of(UNIT_SECONDS), SHAPE_STACKS);
    events->front_end =
        events_nest(events, ROOT_STACK,
                    (CompilerEvent){"Frontend", .flags = FUNCTION_CONTAINER | FUNCTION_FRONT_END});
    events->back_end =
        events_nest(events, ROOT_STACK,
                    (CompilerEvent){"Backend", .flags = FUNCTION_CONTAINER | FUNCTION_BACK_END});
}

static StringId name_of(Events *events, const char *phase, Text detail) {
    buffer_clear(&events->name);
    buffer_add_string(&events->name, phase);
    if (detail.length)
        buffer_printf(&events->name, ": %.*s", TEXT_ARGS(detail));
    return builder_string(events->builder, buffer_text(&events->name));
}

static FunctionId add_function(Events *events, CompilerEvent event) {
    buffer_clear(&events->path);
    if (event.file.length)
        path_resolve(events->directory, event.file, &events->path);
    Text path = buffer_text(&events->path);
    Function function = {
        .name = name_of(events, event.phase, event.detail.length ? event.detail : path),
        .symbol = event.flags & FUNCTION_HEADER ? name_of(events, event.phase, event.file) : 0,
        .file = builder_string(events->builder, path),
        .phase = builder_string(events->builder, text_of(event.phase)),
        .line = event.line,
        .flags = event.flags,
    };
    return builder_function(events->builder, &function);
}

StackId events_nest(Events *events, StackId parent, CompilerEvent event) {
    return builder_stack(events->builder, parent,
                         builder_entry(events->builder, add_function(events, event)));
}

StackId events_include(Events *events, StackId parent, Text header, uint32_t line,
                       bool is_precompiled) {
    Builder *builder = events->builder;
    FunctionId function = add_function(
        events, (CompilerEvent){PHASE_HEADER, .file = header, .flags = FUNCTION_HEADER});
    StackId stack = builder_stack(builder, parent, builder_frame(builder, function, 0, line));
    if (!is_precompiled) {
        SampleId sample = builder_sample(builder, stack, 0);
        builder_add_calls(builder, sample, 1);
        builder_add_cost(builder, sample, 0, 0);
    }
    return stack;
}

void events_charge(Events *events, StackId stack, int64_t cpu) {
    builder_add_cost(events->builder, builder_sample(events->builder, stack, 0), 0, cpu);
}

Profile *events_finish(Events *events) {
    buffer_free(&events->name);
    buffer_free(&events->path);
    return builder_finish(events->builder);
}
