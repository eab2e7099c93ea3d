/* The processes of a recording, between reading and storing. Times are in nanoseconds. */
#pragma once

#include "model/base/id_map.h"
#include "parsers/formats/recording/fields.h"
#include "parsers/formats/recording/work.h"
#include "parsers/shared/format.h"

typedef enum { PLACE_STEP, PLACE_PART, PLACE_WRAPPER } Placement;

/* Processes are numbered from 0 in the order in which they started, so a parent comes first. */
typedef struct {
    int64_t start, end;  /* `end` is ABSENT until it is known */
    int64_t earlier_cpu; /* of a sequel: what the process had used before */
    RecordedProcess facts;
    uint32_t id; /* in the file, which a sequel shares */
    uint32_t child_count, birth_order;
    uint32_t parent; /* or NO_ID */
    int32_t pid;
    StringId program; /* its base name */
    StringId script;  /* the first script that it ran, or 0 */
    StringId title;   /* this and the next two are in the log's `names` */
    StringId source;
    StringId object; /* what a compile writes */
    uint8_t kind;    /* WorkKind */
    bool is_whole, is_ccache, hands_work_on;
    bool was_left_running, lost_privilege;

    /* Set by process_log_fold. */
    bool ran_compiler, has_failed_child;
    uint8_t placement; /* Placement */
    uint32_t step;     /* the process that it is a part of, or else itself */
    uint32_t above;    /* the process that is charged with it: as a rule, its parent */
} LoggedProcess;

/* How much CPU time a process had used by then. */
typedef struct {
    int64_t time, cpu;
    uint32_t process;
} CpuReading;

typedef struct {
    Parse *parse;
    ARRAY(LoggedProcess) processes;
    ARRAY(CpuReading) readings;
    StringPool names;
    Buffer home; /* the directory that the build worked in */
    int64_t last_time;
    bool has_ended, was_interrupted;
    int64_t total_cpu; /* of the command and all that it waited for, or ABSENT */

    /* Set by process_log_fold. */
    Text base;             /* the directory that sources are named from */
    bool *is_title_shared; /* by title: links to different files have it */
    size_t cache_hits, cache_misses;

    /* For reading. */
    ARRAY(uint32_t) index_of_id;
    Work work;
    IdMap last_of_program;
    IdMap link_of_object; /* the first process that had the object as an input */
    Buffer expanded;
    uint32_t expanded_of;
} ProcessLog;

/* process_lines.c */
void process_log_init(ProcessLog *log, Parse *parse);
void process_log_free(ProcessLog *log);
/* False if the line is not one of a process recording, or makes no sense there. */
bool process_log_read(ProcessLog *log, Text keyword, LineFields *line);

/* The rest need a process at least, and are called in this order. */

/* process_steps.c: ends the unended processes, and decides which are steps. */
void process_log_fold(ProcessLog *log);
/* Replaces `out`. */
void process_log_name(const ProcessLog *log, const LoggedProcess *process, Buffer *out);

/* process_targets.c: the program or library that each compile went into. */
/* For a process that has just been described. */
void process_log_note_objects(ProcessLog *log, LoggedProcess *process, Text words);
/* Replaces `out`, which is left empty if that is not known. */
void process_log_target(const ProcessLog *log, const LoggedProcess *compile, Buffer *out);

/* process_store.c */
void process_log_store(ProcessLog *log);

/* process_review.c: warns of failure and of what was not seen. */
void process_log_review(const ProcessLog *log);

/* Whether its `source` is what it writes, and its title already names that. */
static inline bool work_has_output(WorkKind kind) {
    return kind == WORK_DRIVER || kind == WORK_LINK || kind == WORK_ARCHIVE;
}

static inline bool work_is_compile(WorkKind kind) {
    return kind == WORK_COMPILE || kind == WORK_ASSEMBLE;
}
