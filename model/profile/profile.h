/* What a profiler's file says, and nothing derived from it. Only its builder changes it. */
#pragma once

#include "model/base/string_pool.h"
#include "model/profile/include_graph.h"
#include "model/profile/locator.h"
#include "model/profile/time_log.h"

typedef uint32_t FunctionId, FrameId, StackId, SampleId, ArcId, MetricId, TaskId, ModuleId;

/* A figure that the file does not give. It is not zero. */
#define ABSENT INT64_MIN
/* The empty stack, which is the parent of every outermost frame. */
#define ROOT_STACK ((StackId)0)

/* The prefix of the name of a function that stands for unnamed addresses. */
#define UNKNOWN_SYMBOL "[unknown]"

#define UNIT_SECONDS "seconds"
#define UNIT_BYTES "bytes"
#define UNIT_PERCENT "percent"
#define NANOSECONDS 1000000000

/* The metrics of a recording. */
#define METRIC_CPU "cpu"
#define METRIC_WALL "wall"
#define METRIC_WAITING "waiting"
#define METRIC_COMPILE "compile" /* the CPU time of compilers, by what they did */

/* How long each stage of a compiler took, from a log that may hold its profile too. */
#define METRIC_STAGES "stages"

/* The phase of a build's events whose detail names a pass. */
#define PHASE_PASS "RunPass"

typedef enum {
    FUNCTION_KERNEL = 1 << 0,
    FUNCTION_OVERHEAD = 1 << 1, /* the profiler's own code, such as mcount */
    FUNCTION_UNLISTED = 1 << 2, /* stands for the cost that a report leaves out */
    FUNCTION_INLINED = 1 << 3,
    /* In a build, where a function is something that the compiler did. */
    FUNCTION_HEADER = 1 << 4,    /* parsing the header that is its file */
    FUNCTION_SYSTEM = 1 << 5,    /* that header belongs to the system or the toolchain */
    FUNCTION_TEMPLATE = 1 << 6,  /* instantiating the template that its detail names */
    FUNCTION_OPTIMISED = 1 << 7, /* optimising or emitting the function that its detail names */
    FUNCTION_FRONT_END = 1 << 8, /* it, and everything inside it, is the front end */
    FUNCTION_BACK_END = 1 << 9,
    FUNCTION_CONTAINER = 1 << 10, /* its self cost is time that nothing accounts for */
    /* In a recording, where a function is what some processes did. */
    FUNCTION_COMMAND = 1 << 11,    /* set on every such function */
    FUNCTION_PART = 1 << 12,       /* a helper of the step above it, such as cc1plus */
    FUNCTION_WRAPPER = 1 << 13,    /* it only starts others, as sh -c does */
    FUNCTION_FAILED = 1 << 14,     /* it failed, and its failure reached the top process */
    FUNCTION_CACHED = 1 << 15,     /* ccache had the result */
    FUNCTION_UNTRACED = 1 << 16,   /* so what it started is unknown */
    FUNCTION_UNFINISHED = 1 << 17, /* the recording ends before it does */
    FUNCTION_COMPILED = 1 << 18,   /* a compile that was not a ccache hit */
    FUNCTION_SEQUEL = 1 << 19,     /* the parent frame's process, after an exec */
    /* Only in a label: a system header that is never first included by one of the project's
     * files. */
    FUNCTION_INDIRECT = 1 << 20,
    FUNCTION_FOLDED = FUNCTION_PART | FUNCTION_WRAPPER,
} FunctionFlag;

/* Functions that agree in name, module, file, line and variant are one function. */
typedef struct {
    StringId name;      /* whole and demangled, without a location, offset or index */
    StringId symbol;    /* as the file spelled it; 0 means the same as the name */
    StringId full_name; /* with the parameters that the name leaves out, or 0 */
    StringId module, file;
    StringId phase; /* in a build: the kind of work; the name is then "PHASE" or "PHASE: DETAIL" */
    uint32_t line;  /* where it is defined; 0 is unknown */
    uint32_t variant; /* distinguishes functions of one name, where the file does */
    uint32_t flags;   /* FunctionFlag */
    uint32_t cycle;   /* the report's number for the cycle that it belongs to, or 0 */
    FrameId entry;    /* set by the builder: the frame at the function's own file and line */
} Function;

/* A place in a function. Its file differs from the function's where code was inlined. */
typedef struct {
    FunctionId function;
    StringId file;
    uint32_t line;
} Frame;

/* Where a module's source lines come from, or why it has none. */
typedef enum {
    LINES_NONE,
    LINES_PRESENT, /* in its debug information */
    LINES_GIVEN,   /* by the profile itself, if at all */
    LINES_UNREADABLE,
    LINES_LOST, /* it was overwritten after the profile was opened */
    LINES_NO_BINARY,
    LINES_OF_OTHER_BUILD,
} LineSource;

/* A program or library that addresses lie in. */
typedef struct {
    StringId path;
    Locator *locator; /* NULL when the binary was not found */
    LineSource lines;
    bool may_be_rebuilt; /* it is newer than a profile that has no build ids */
} Module;

/* A line of a function, with what recognises it in another build. */
typedef struct {
    Frame place;
    LineMark mark;
} MarkedLine;

/* A stack's id is always greater than its parent's. */
typedef struct {
    StackId parent;
    FrameId frame;
} Stack;

/* From the first cost to the last, in nanoseconds on the file's clock. */
typedef struct {
    int64_t start, end;
} Period;

#define NO_PERIOD ((Period){ABSENT, ABSENT})

static inline void period_widen(Period *period, Period other) {
    if (other.start != ABSENT && (period->start == ABSENT || other.start < period->start))
        period->start = other.start;
    period->end = MAX(period->end, other.end);
}

/* The nanoseconds from its start to a time that is not before that. */
static inline uint64_t period_offset(Period period, int64_t time) {
    return (uint64_t)time - (uint64_t)period.start;
}

static inline double period_seconds(Period period, int64_t time) {
    return (double)period_offset(period, time) / NANOSECONDS;
}

typedef enum {
    TASK_NAME_HOLDS_IDS = 1 << 0, /* `bare_name` is then the name without them, or 0 */
    TASK_PID_IS_TID = 1 << 1,     /* the file gives only one id, so a thread looks like a process */
} TaskFlag;

/* A thread, while it had one name. Tasks that agree in name, ids and variant are one task.
 * Task 0 has no name and no ids, and stands for all that the file does not tell apart. */
typedef struct {
    StringId name;         /* in a build, that of the translation unit */
    StringId bare_name;    /* see TASK_NAME_HOLDS_IDS */
    StringId process_name; /* 0 unless the file names the process apart from its threads */
    int64_t pid, tid;      /* or ABSENT */
    uint32_t variant;      /* keeps apart processes that had the same ids, or have none */
    uint32_t flags;        /* TaskFlag */
    StringId source;       /* the file that its process compiled, if that is known */
    TaskId parent;         /* the task that started its process, or 0 */
    Period period;
} Task;

/* A task of which only the name is known. */
static inline Task task_named(StringId name) {
    return (Task){.name = name, .pid = ABSENT, .tid = ABSENT, .period = NO_PERIOD};
}

#define NO_STATUS INT32_MIN

/* What a recording knows of a task, which is a whole process. */
typedef struct {
    const StringId *words; /* of its command; interned, as most recur in thousands of commands */
    int64_t cpu;           /* in nanoseconds, without its children */
    int64_t waiting, peak_memory; /* in nanoseconds and in bytes, or ABSENT */
    uint32_t word_count;
    StringId directory;
    StringId unit;   /* the one that it helped to compile, or 0 */
    StringId target; /* the program or library that the unit went into, or 0 */
    int32_t status;  /* the exit status, the negated number of a fatal signal, or NO_STATUS */
    uint32_t flags;  /* the FunctionFlags that hold for this very process */
} RecordedProcess;

static inline bool process_has_failed(const RecordedProcess *process) {
    return process->status != 0 && process->status != NO_STATUS;
}

/* Where self cost was spent. A row of a report is a stack of depth one. */
typedef struct {
    StackId stack;
    TaskId task;
} Sample;

typedef struct {
    FrameId caller;
    FunctionId callee;
    TaskId task; /* 0 unless the file divides its calls by task */
} Arc;

/* One figure for each sample, or for each arc. Items past its end are ABSENT. */
typedef ARRAY(int64_t) Column;

typedef enum {
    SHAPE_STACKS,           /* whole stacks: everything is exact */
    SHAPE_FLAT,             /* rows alone */
    SHAPE_ARCS_MEASURED,    /* every arc, with its measured inclusive cost (callgrind) */
    SHAPE_ARCS_APPORTIONED, /* inclusive cost is shared out by call count (gprof) */
    SHAPE_ARCS_PARTIAL,     /* measured inclusive cost, but small arcs are left out (perf report) */
    SHAPE_ARCS_CALLEE_SELF, /* an arc holds the callee's self cost under that caller (Rubinius) */
} Shape;

/* In a build's metrics, a sample's task is its translation unit or, in a recording, its process. */
typedef enum {
    BUILD_NONE,
    BUILD_TRACE,     /* nested compiler events */
    BUILD_PASSES,    /* a compiler's table of passes */
    BUILD_STEPS,     /* a build tool's commands: the file is the output, the phase its kind */
    BUILD_PROCESSES, /* a recording: a stack is a process and those that started it */
} BuildKind;

/* Whether the metric measures a build's commands, rather than a compiler's work inside them. */
static inline bool build_has_steps(BuildKind kind) {
    return kind == BUILD_STEPS || kind == BUILD_PROCESSES;
}

/* What a report printed in a sample's rows, beside the self cost. */
typedef struct {
    int64_t total;                      /* inclusive cost, or ABSENT */
    double self_percent, total_percent; /* NAN when not printed */
    uint32_t rows;                      /* how many printed rows were added together */
} Printed;

/* How the file itself described a metric. An export repeats it, so that the tool which wrote the
 * file can compare the two. All zeroes is none. */
typedef struct {
    StringId unit;
    StringId period_name, period_unit; /* what the sampling period is measured in */
    uint64_t period;
} MetricSpelling;

typedef struct {
    StringId name;
    StringId unit;    /* one of the UNIT_ names, or a plural noun such as "samples" or "cycles" */
    int64_t per_unit; /* stored figures are multiples of 1 / per_unit: NANOSECONDS for seconds */
    Shape shape;

    /* Parsers may set these. */
    BuildKind build;
    StringId sum_name;    /* if it is a part of a larger quantity: the name of the whole */
    int64_t stated_total; /* what the file calls the whole, or ABSENT to use the sum */
    int64_t sample_count; /* samples taken by a sampling profiler; 0 when unknown */
    bool count_is_rounded;
    bool omits_rows;   /* a function that has no row may still have had cost */
    bool counts_calls; /* the cost is itself the call count */
    bool totals_estimated;
    bool amounts_estimated; /* costs were worked out from rounded percentages */
    MetricSpelling spelling;

    bool is_sum;       /* of the metrics that give its name as their `sum_name` */
    int64_t sum;       /* of self costs */
    int64_t magnitude; /* of their absolute values: while it fits, no partial sum overflows */
    int64_t timed;     /* the part of the magnitude that is in the time log */
    Column self;
    Column counts;              /* of the samples taken, where a reader was asked to keep them */
    ARRAY(Printed) printed;     /* by sample; items past its end had no row */
    Column arc_self, arc_total; /* the callee's self and inclusive cost along each arc */
    ARRAY(bool) arc_at_least;   /* by arc: its figures are lower bounds */
} Metric;

/* How much a note matters. All but the first are warnings, which a sound file never has. */
typedef enum {
    SEVERITY_NOTE,       /* it helps to read the figures */
    SEVERITY_DOUBT,      /* some figures may be wrong, or not mean what they seem to */
    SEVERITY_INCOMPLETE, /* cost is missing: the total is too low, and --fail-above cannot pass */
    SEVERITY_COUNT,
} Severity;

typedef struct {
    StringId text;
    Severity severity;
} Note;

/* Something that the file says about itself, such as the command that was profiled. */
typedef struct {
    StringId name, value;
} Fact;

/* A line of a text report, as it was printed. */
typedef struct {
    FunctionId function; /* NO_ID for a table's heading */
    uint32_t number;
    const char *text;
} Excerpt;

/* Source text that the profile carries. It may hold several lines. */
typedef struct {
    StringId file;
    uint32_t line;
    StringId text;
} Snippet;

/* When a step of the last build ran, in nanoseconds. */
typedef struct {
    int64_t start, end;
    SampleId sample;
    uint32_t parent; /* the earlier interval that started it, or NO_ID */
} Interval;

typedef struct {
    const char *format;       /* the name of the format that it was read from */
    const char *advice;       /* how to record the callers or stacks that it lacks, or NULL */
    const char *lines_advice; /* the same for source lines */
    StringPool strings;
    ARRAY(Function) functions;
    ARRAY(Frame) frames;
    bool borrows_code; /* `strings`, `functions` and `frames` belong to another profile */
    ARRAY(Stack) stacks;
    ARRAY(Task) tasks;
    ARRAY(Sample) samples;
    ARRAY(Arc) arcs;
    ARRAY(Metric) metrics;
    MetricId default_metric;
    bool names_commands; /* its threads are named as perf names them */
    Column calls;        /* by sample: how often its innermost function was entered */
    Column arc_calls;
    ARRAY(Interval) timeline;
    ARRAY(RecordedProcess) processes; /* by task; see profile_process */
    uint32_t cores;                   /* that a recorded build could use; 0 if unknown */
    int64_t memory;                   /* in bytes, likewise */
    TaskId culprit;                   /* the process at which it failed, or 0 */
    Period period;                    /* of all tasks */
    TimeLog times;
    IncludeGraph includes;
    ARRAY(Module) modules;
    ARRAY(Address) addresses; /* by frame; those past its end have none */
    /* Set once addresses are located: for inlined code, the chain of inlined calls from the
     * function that has the machine code. Stored in the same form as stacks. */
    ARRAY(Stack) scopes;
    bool shows_scopes; /* inlined code is in its own function, and any stacks have its callers */
    ARRAY(MarkedLine) marked_lines; /* only for a comparison */

    /* The base names, without extensions, of the objects that the build files list. The pool has no
     * texts if they are not known. */
    StringPool planned_units;

    ARRAY(Fact) facts;
    ARRAY(Note) notes;    /* what the user should know before trusting the figures */
    StringId format_note; /* the note that applies to every file of the format, or 0 */
    ARRAY(Excerpt) excerpts;
    ARRAY(Snippet) snippets;
    Arena arena; /* for the excerpts' texts and the commands' words */
} Profile;

/* One process of a recording. */
typedef struct {
    const Profile *profile;
    TaskId task;
} ProcessRef;

void profile_free(Profile *profile);

/* Repeated runs of a program often have identical strings, functions and frames. If these two do,
 * `profile` frees its own and borrows those of `other`, for as long as `other` exists. */
void profile_share_code(Profile *profile, const Profile *other);

/* NO_ID when there is no such metric. */
MetricId profile_find_metric(const Profile *profile, Text name);
/* For a metric of recorded processes, the metric of the work inside their compilers; or NULL. */
const Metric *profile_inside_metric(const Profile *profile, const Metric *metric);
bool profile_has_flag(const Profile *profile, FunctionFlag flag);
bool profile_has_task_flag(const Profile *profile, TaskFlag flag);
/* Whether any of the metric's samples has a call count. A sampled metric has none, even if another
 * metric of the profile counts calls. */
bool profile_has_calls(const Profile *profile, const Metric *metric);
/* Whether the timeline is of the work that the metric measures. */
bool profile_has_timeline(const Profile *profile, const Metric *metric);
/* From the timeline's first start to its last end. */
Period profile_timeline_period(const Profile *profile);
/* The period that the metric's time ranges refer to. A build log has its own clock. */
Period profile_period(const Profile *profile, const Metric *metric);
bool profile_is_ascii(const Profile *profile);
/* Whether any of its figures is other than zero. */
bool metric_has_cost(const Metric *metric);
void metric_free(Metric *metric);

static inline Text profile_text(const Profile *profile, StringId id) {
    return string_pool_text(&profile->strings, id);
}

static inline const char *profile_string(const Profile *profile, StringId id) {
    return profile_text(profile, id).start;
}

static inline const Function *profile_function_of(const Profile *profile, FrameId frame) {
    return &profile->functions.items[profile->frames.items[frame].function];
}

/* The innermost frame of a sample, or NO_ID when its stack is empty. */
static inline FrameId profile_sample_frame(const Profile *profile, SampleId sample) {
    return profile->stacks.items[profile->samples.items[sample].stack].frame;
}

static inline const Task *profile_sample_task(const Profile *profile, SampleId sample) {
    return &profile->tasks.items[profile->samples.items[sample].task];
}

/* NULL unless the task is a recorded process. */
static inline const RecordedProcess *profile_process(const Profile *profile, TaskId task) {
    bool known = task < profile->processes.count && profile->processes.items[task].cpu != ABSENT;
    return known ? &profile->processes.items[task] : NULL;
}

static inline FunctionId profile_interval_function(const Profile *profile, size_t interval) {
    FrameId frame = profile_sample_frame(profile, profile->timeline.items[interval].sample);
    return profile->frames.items[frame].function;
}

/* NULL when the frame has none. */
static inline const Address *profile_address(const Profile *profile, FrameId frame) {
    bool known =
        frame < profile->addresses.count && profile->addresses.items[frame].module != NO_ID;
    return known ? &profile->addresses.items[frame] : NULL;
}

static inline bool profile_frame_is_inlined(const Profile *profile, FrameId frame) {
    return frame < profile->addresses.count && profile->addresses.items[frame].is_inlined;
}

/* The frame's innermost scope, or ROOT_STACK unless it is located and inlined. */
static inline StackId profile_frame_scope(const Profile *profile, FrameId frame) {
    return frame < profile->addresses.count ? profile->addresses.items[frame].scope : ROOT_STACK;
}

/* The function whose machine code holds the frame. */
FunctionId profile_frame_host(const Profile *profile, FrameId frame);

static inline int64_t column_get(const Column *column, size_t index) {
    return index < column->count ? column->items[index] : ABSENT;
}

/* NULL when no row was printed for the sample. */
static inline const Printed *metric_printed(const Metric *metric, SampleId sample) {
    bool listed = sample < metric->printed.count && metric->printed.items[sample].rows;
    return listed ? &metric->printed.items[sample] : NULL;
}

/* Whether the sample has a printed row, or a cost in `self`. That column is the metric's own, or
 * the one for a time range. */
static inline bool metric_has_sample(const Metric *metric, const Column *self, SampleId sample) {
    return column_get(self, sample) != ABSENT || metric_printed(metric, sample);
}

/* Whether the metric measures work inside recorded compilers. Its tasks are their processes. */
static inline bool metric_is_inside_processes(const Profile *profile, const Metric *metric) {
    return metric->build == BUILD_TRACE && profile->processes.count && !metric->timed;
}

/* Whether all of the metric's cost has known times. In a build log, only the last build needs
 * them. */
static inline bool profile_is_timed(const Profile *profile, const Metric *metric) {
    if (metric->build == BUILD_STEPS)
        return profile_has_timeline(profile, metric);
    if (metric_is_inside_processes(profile, metric))
        return true;
    return metric->timed && metric->timed == metric->magnitude &&
           profile->times.clock != TIMES_MIXED;
}

static inline bool metric_is_part_of(const Metric *part, const Metric *sum) {
    return sum->is_sum && part->sum_name == sum->name && part->unit == sum->unit;
}

/* The name of what it counts, in whole or in part. */
static inline Text metric_subject(const Profile *profile, const Metric *metric) {
    return profile_text(profile, metric->sum_name ? metric->sum_name : metric->name);
}

/* The cost that percentages refer to. */
static inline int64_t metric_total(const Metric *metric) {
    return metric->stated_total != ABSENT ? metric->stated_total : metric->sum;
}
