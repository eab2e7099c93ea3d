/* What the compilers of a recording did, between reading and storing. Its names depend on where the
 * sources turn out to be, so it is stored after the processes. */
#pragma once

#include "parsers/formats/recording/process_log.h"
#include "parsers/formats/recording/units.h"

typedef struct {
    StringId phase, detail;
    FileId file; /* or NO_ID */
    uint32_t line, flags;
} LoggedEvent;

typedef struct {
    uint32_t nest, calls;
    int64_t cpu;
} LoggedCost;

typedef struct {
    uint32_t process;
    UnitBasis basis;
    StringId program;
    size_t costs_end;
    uint32_t in_graph; /* or NO_ID */
} LoggedUnit;

/* Set the first two fields, and leave the rest zero. */
typedef struct {
    ProcessLog *processes;
    GraphReader *graph;
    ARRAY(LoggedEvent) events;
    ARRAY(Stack) nests; /* the parent counts from 1, and the frame is an event */
    ARRAY(LoggedCost) costs;
    ARRAY(LoggedUnit) units;
} UnitLog;

/* unit_lines.c. False if the keyword is none of its own. */
bool unit_log_read(UnitLog *log, Text keyword, LineFields *line);
void unit_log_free(UnitLog *log);

/* unit_store.c. The processes must have been stored. */
void unit_log_store(const UnitLog *log);
