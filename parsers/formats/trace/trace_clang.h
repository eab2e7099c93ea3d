/* What the names and details of clang's -ftime-trace events mean. */
#pragma once

#include "parsers/formats/trace/trace.h"

/* Whether an event shows that clang wrote the trace. */
bool clang_writes(Text name, Text detail);
/* Fills `functions`, which has an item for each of the trace's labels. */
void clang_add_functions(const Trace *trace, FunctionId *functions);
