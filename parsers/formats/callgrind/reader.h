/* The state that the parts of the callgrind parser share. */
#pragma once

#include "model/base/id_map.h"
#include "model/profile/limits.h"
#include "parsers/shared/format.h"

typedef enum {
    WRITER_OTHER,
    WRITER_CALLGRIND,
    WRITER_CACHEGRIND,
    WRITER_XDEBUG,
    WRITER_PPROF,
} Writer;

enum { MOST_POSITIONS = 3 };

typedef struct {
    int64_t line, address;
} Position;

/* A function's name as the file spells it, taken apart. */
typedef struct {
    Function described;
    bool nested;           /* a recursion level such as name'2 */
    bool hides_level;      /* name'2'caller, which stays a function of its own */
    FunctionId function;   /* that it last stood for, or NO_ID */
    StringId object, file; /* of that function */
} Name;

typedef struct {
    uint32_t task; /* the task's index, in file order */
    uint32_t item;
} Slot;

/* Numbers the pairs of a task and a frame, or of a task and a function, as they first come. */
typedef struct {
    IdMap numbers;
    ARRAY(Slot) pairs;
} Slots;

typedef struct {
    uint32_t target_line, first_line;
    StringId object; /* if it is not part of the identity; NO_ID if there are several */
    bool reentered;  /* it runs inside itself at one level, so its total is not a plain sum */
} Routine;

typedef struct {
    int64_t scale;  /* from the file's unit to the metric's */
    int64_t stated; /* the sum of the lines that close each part */
    Column self;    /* by slot of `frames` */
    Column
        outermost; /* by slot of `functions`: the inclusive cost of its outermost recursion level */
} CostType;

typedef struct {
    StringId object, file;
    uint32_t name; /* NO_ID before the first */
} Place;

typedef struct {
    Parse *parse;
    Builder *builder;

    Writer writer;
    bool has_version, has_creator, has_command, has_levels, closed;
    ARRAY(CostType) events; /* by metric */
    IdMap long_names;       /* by an event's name; they may give its unit */
    MetricId columns[LIMIT_METRICS];
    size_t column_count, position_count;
    size_t line_position, address_position; /* MOST_POSITIONS for one that is not read */

    IdMap object_ids, file_ids, name_ids, name_of_string;
    ARRAY(Name) names;
    ARRAY(Routine) routines; /* by function */

    Task header;         /* the process and thread that the header lines have named so far */
    uint32_t task;       /* the current task's index in `tasks` */
    bool has_new_header; /* since the last function */
    IdMap task_ranks;
    ARRAY(TaskId) tasks;     /* in file order */
    Slots frames, functions; /* those that have a cost or a call */
    Column calls;            /* by slot of `functions` */

    IdMap modules;      /* by object */
    IdMap instructions; /* frames, by a hash of their line's frame and their address */

    Place place, callee; /* the callee's object and file are NO_ID unless they are given */
    StringId source;     /* the file that the lines are in */
    FunctionId function; /* NO_ID outside a function */
    bool has_function_file, nested;
    /* A function's cost lines go back and forth among a few source lines. */
    struct RecentLine {
        uint32_t block, line;
        FrameId frame;
        uint32_t slot, function_slot;
    } recent[64];
    uint32_t block; /* counts changes of function or file, from 1 */
    Position position;
    /* Valgrind's relative positions count from the last self cost line, skipping calls and
     * jumps. */
    Position base;
    StringId base_source;
    bool after_detour;     /* `source` may be only that of the call or jump on the last cost line */
    int64_t pending_calls; /* ABSENT unless the next cost line is a call's */
    uint32_t target_line;
} Reader;

/* header.c: reads a "key: value" line. False if it is not one. */
bool callgrind_read_header(Reader *reader, Text line);

/* Makes the task that the header has named the current one. */
void callgrind_enter_task(Reader *reader);

/* names.c: reads a line such as "fn=(1) main". False if it is not one. */
bool callgrind_read_name(Reader *reader, Text key, Text value);
FunctionId callgrind_function(Reader *reader, Place place);

/* instructions.c: the frame of the current address, which is on that line. */
FrameId callgrind_instruction(Reader *reader, FrameId line);

/* costs.c: `costs` has a figure for each of the first `count` columns. */
void callgrind_add_self(Reader *reader, const int64_t *costs, size_t count);
void callgrind_add_call(Reader *reader, const int64_t *costs, size_t count);
void callgrind_store(Reader *reader);
