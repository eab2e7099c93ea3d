/* What the readers of perf's formats share, so that one recording looks the same in each. */
#pragma once

#include "parsers/format.h"

/* The unit of an event's periods. A clock's are nanoseconds, which is how seconds are stored. */
const char *perf_event_unit(Text event);

/* The one function that stands for all unresolved addresses in a module, which may be 0. */
FunctionId perf_unknown_function(Parse *parse, StringId module);

/* Adds a note if most of the cost of a metric with stacks lacks a resolved caller. */
void perf_note_missing_callers(Builder *builder);
