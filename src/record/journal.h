/* Measures the processes that the tracer reports, and writes their lines of the recording. */
#pragma once

#include "model/base/id_map.h"
#include "parsers/formats/recording/writer.h"
#include "src/compilers/compilers.h"
#include "src/record/hazards.h"
#include "src/record/stand_in.h"

typedef struct {
    int64_t time, cpu;
} CpuMark;

/* A process that has not ended. */
typedef struct {
    int64_t number; /* in the recording */
    pid_t pid;
    int64_t waiting, peak_memory; /* so far, or ABSENT */
    CpuMark written, latest;
    bool has_children;
} Entry;

typedef struct {
    RecordingWriter *writer;
    int64_t origin;
    int64_t process_count;
    IdMap known_programs;
    Compilers *compilers; /* NULL if they are left alone */
    Buffer words, expanded, directory, program, scratch;
} Journal;

/* Starts the recording of `command`, which ends in NULL, and its clock. */
Journal journal_begin(int descriptor, char *const *command, bool processes_only);
/* Returns as writer_finish does. */
int journal_finish(Journal *journal);

/* `parent` may be NULL. */
Entry journal_fork(Journal *journal, pid_t pid, Entry *parent);
/* Leaves the new command in `journal->words`. */
Hazard journal_exec(Journal *journal, Entry *entry);
void journal_untraced(Journal *journal, const Entry *entry);
/* Call it at intervals. It writes a reading when the process's rate of CPU use changes, and at
 * least every LONGEST_SILENCE while it uses any. False once the process has been reaped. */
bool journal_read_cpu(Journal *journal, Entry *entry);

/* A thread's memory use can be read until it exits, and its waiting time until it is reaped. */
void journal_add_memory(Journal *journal, Entry *entry, pid_t thread);
void journal_add_waiting(Journal *journal, Entry *entry, pid_t thread);
/* `status` is the exit status, the negated number of a fatal signal, or ABSENT. */
void journal_exit(Journal *journal, const Entry *entry, int64_t status, int64_t cpu);
/* Records a process that is still running when the recording ends. */
void journal_left(Journal *journal, const Entry *entry);

/* A status from wait(), as the recording holds it. */
int64_t journal_status(int wait_status);
/* Appends the last line to a recording that the tracer finished. Returns as writer_finish does. */
int journal_seal(int descriptor, Ending ending);
