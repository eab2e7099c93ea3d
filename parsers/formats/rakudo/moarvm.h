/* MoarVM's instrumenting profiler. Its SQL and its JSON both fill a MoarProfile. */
#pragma once

#include "model/base/id_map.h"
#include "parsers/shared/format.h"

/* A routine on one path of calls. Times are in microseconds. */
typedef struct {
    int64_t routine;
    int64_t exclusive_time, entries;
    int64_t specialised_entries, compiled_entries;
    int64_t deopts_of_one, deopts_of_all;
} MoarCall;

/* One thread's part in one run of the garbage collector. */
typedef struct {
    int64_t thread;
    int64_t start, time; /* the start is ABSENT in old files */
    int64_t is_full;
} MoarCollection;

typedef struct {
    int64_t id; /* or ABSENT */
    int64_t total_time, specialiser_time;
} MoarThread;

typedef struct {
    Parse *parse;
    IdMap routines, types;   /* the frame of each id */
    ARRAY(MoarThread) trees; /* the thread of each tree of calls, which is told after the tree */
    ARRAY(MoarCollection) collections;
    size_t lost_calls, untimed_calls;
} MoarProfile;

void moar_begin(MoarProfile *moar, Parse *parse);
/* Gives the samples their threads, adds the collections and the notes, and frees the rest. */
void moar_finish(MoarProfile *moar);

FrameId moar_routine_frame(MoarProfile *moar, Text name, Text file, int64_t line);
void moar_define_type(MoarProfile *moar, int64_t id, Text name);
/* With NO_ID as its caller, the call starts a tree. */
SampleId moar_add_call(MoarProfile *moar, SampleId caller, const MoarCall *call);
void moar_add_allocations(MoarProfile *moar, SampleId call, int64_t type, int64_t count);
/* Of the tree that holds the call. */
void moar_set_thread(MoarProfile *moar, SampleId call, MoarThread thread);
