/* What the kernel tells of a process. It may end at any moment, so each answer can be missing. */
#pragma once

#include "model/profile/profile.h"

#include <sys/types.h>

typedef struct {
    char text[48];
} ProcPath;

/* /proc/ID/ENTRY */
ProcPath proc_path(pid_t id, const char *entry);
/* These replace `out`, which is left empty if the entry cannot be read. */
void proc_read(pid_t id, const char *entry, Buffer *out);
void proc_read_link(pid_t id, const char *entry, Buffer *out);

/* In a container, root usually may not inspect other users' processes. If `process` is one of
 * those, this returns true, and files are opened as its user until proc_return_access. */
bool proc_borrow_access(pid_t process);
void proc_return_access(void);

/* These return 0 where there is no answer. */
pid_t proc_parent(pid_t process);
uint64_t proc_entry_point(pid_t process);
/* Identifies the process's executable file. The key changes when that file does. */
uint64_t proc_program_key(pid_t process);

/* The rest return ABSENT where there is no answer. */

/* The number on the line of /proc/ID/status that begins with `start`, such as "\nPPid:". */
int64_t proc_status_number(Text status, const char *start);
/* In nanoseconds, of all its threads. It can be read until the process is reaped. */
int64_t proc_cpu_time(pid_t process);
/* The nanoseconds that one thread has spent ready to run, without a core. */
int64_t proc_waiting_time(pid_t thread, Buffer *scratch);
/* In bytes, since it last ran a new program. It is gone once the process has exited. */
int64_t proc_peak_memory(pid_t thread, Buffer *scratch);

/* A pidfd for the process, or -1. */
int proc_open(pid_t process);
/* The status that wait() gave the parent. Needs Linux 6.15 or later. */
int64_t proc_wait_status(int descriptor);

/* In nanoseconds, on a clock that is never set. */
int64_t steady_time(void);
/* In nanoseconds since 1970. */
int64_t calendar_time(void);
