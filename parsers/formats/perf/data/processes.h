/* What each thread was called and each process had mapped, at the time of the last record.
 * An exit changes nothing: samples still arrive while the kernel takes a process apart, and the
 * fork that reuses its pid starts it afresh. */
#pragma once

#include "model/base/id_map.h"
#include "parsers/formats/perf/data/maps.h"
#include "parsers/formats/perf/data/records.h"

/* A thread. The one whose id is the pid holds the parent, life and maps of its process. */
typedef struct {
    StringId name;
    TaskId task; /* under this name; 0 until it is needed */
    TaskId parent;
    uint32_t life; /* how many processes had the id before */
    Maps *maps;
    Maps *before_exec; /* the old maps, for execve's callers, until the new program runs */
} Thread;

/* Set `builder` and `binaries`, and leave the rest zero. */
typedef struct {
    Builder *builder;
    Binaries *binaries;
    IdMap index_of_id;
    ARRAY(Thread) threads;
    Maps *modules;
    Mapping kernel;
    uint64_t changes; /* grows whenever an address may have changed its meaning */
} Processes;

/* Applies an MMAP, MMAP2, KSYMBOL, COMM or FORK record. False if it is damaged. */
bool processes_apply(Processes *processes, const Record *record);
void processes_free(Processes *processes);

TaskId processes_task(Processes *processes, uint32_t pid, uint32_t tid);
/* The process, as of a sample taken in `mode`. Valid until the next call of a function above. */
const Thread *processes_sampled(Processes *processes, uint32_t pid, CpuMode mode);
/* NULL if nothing is mapped there. */
const Mapping *processes_find(Processes *processes, const Thread *process, CpuMode mode,
                              uint64_t address);
