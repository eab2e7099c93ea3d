/* The words for a recorded process. Each function appends to `out`. */
#pragma once

#include "model/trees/tree.h"

static inline const RecordedProcess *facts_of(ProcessRef process) {
    return profile_process(process.profile, process.task);
}

static inline const char *word_of(ProcessRef process, size_t index) {
    return profile_string(process.profile, facts_of(process)->words[index]);
}

/* Its words, quoted for a shell. */
void describe_command(ProcessRef process, Buffer *out);
/* The same, after a `cd` to where it ran. */
void describe_command_in_place(ProcessRef process, Buffer *out);
/* "exit 1", "signal 9", or nothing if it is not known. */
void describe_ending(const RecordedProcess *process, Buffer *out);
/* What stands after the name of a row of a recording, such as " (failed)". */
void remark_on_processes(const Node *node, Buffer *out);
