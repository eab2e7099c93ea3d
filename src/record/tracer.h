/* The process that traces a build. It is a sibling of the command and has a session of its own, so
 * no key stops or kills it, and the command does not depend on it. */
#pragma once

#include "src/record/output_file.h"

#include <stdatomic.h>
#include <sys/types.h>

/* The tracer's state, in memory that it shares with its parent. */
typedef struct {
    atomic_bool command_has_ended; /* set by the parent, which then sends SIGTERM */
    bool was_refused;              /* the command was not started */
    bool has_begun;                /* the command ran, and the file was written to */
    bool is_whole;                 /* it lacks only its last line */
    int64_t process_count;
    Error error;
} TracerReport;

typedef struct {
    char *const *command; /* ends in NULL */
    pid_t parent, root;
    int gate; /* a socket. The root sends a byte when it may be traced, and runs when it gets one */
    OutputFile *output;
    TracerReport *report;
    bool processes_only;
} TracerOrders;

/* Call it in a new process, with all signals blocked. */
void tracer_run(TracerOrders orders);
