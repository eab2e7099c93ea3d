/* Builds the profile of one compile, with the event names of clang's traces. */
#pragma once

#include "model/profile/builder.h"

#define PHASE_HEADER "Source"
#define PHASE_PARSE "Parse"
#define PHASE_STARTUP "Startup"

typedef struct {
    Builder *builder;
    Error error;
    Text directory;
    StackId front_end, back_end;
    Buffer name, path;
} Events;

typedef struct {
    const char *phase;
    Text detail; /* without one, the event is named after its file, if it has that */
    Text file;   /* as the compiler spelled it */
    uint32_t line;
    uint32_t flags;
} CompilerEvent;

/* It must not move until it is finished. */
void events_begin(Events *events, Text directory);
StackId events_nest(Events *events, StackId parent, CompilerEvent event);
/* Counts one inclusion, on `line` of the parent or on 0, unless the header is precompiled. */
StackId events_include(Events *events, StackId parent, Text header, uint32_t line,
                       bool is_precompiled);
void events_charge(Events *events, StackId stack, int64_t cpu);
/* NULL if it is past a limit. */
Profile *events_finish(Events *events);
