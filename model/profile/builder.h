/* The one way to make a profile. Parsers stream into it.
 *
 * No call can fail. Past a limit, or when a sum overflows, the builder records the cause in the
 * Error that it was given, keeps returning valid ids, and builder_finish returns NULL. */
#pragma once

#include "model/base/error.h"
#include "model/profile/profile.h"

#include <math.h>

typedef struct Builder Builder;

Builder *builder_create(Error *error);
/* Frees the builder. Returns NULL if its Error is set. */
Profile *builder_finish(Builder *builder);
/* Forgets all that was added. */
void builder_start_over(Builder *builder);
/* The profile so far: for reading, and for setting fields that no function below sets.
 * Pointers into its arrays last until the next item is added. */
Profile *builder_profile(Builder *builder);

/* Each of these finds its item or adds it. */
StringId builder_string(Builder *builder, Text text);
FunctionId builder_function(Builder *builder, const Function *function); /* flags accumulate */
FrameId builder_frame(Builder *builder, FunctionId function, StringId file, uint32_t line);
StackId builder_stack(Builder *builder, StackId parent, FrameId frame);
TaskId builder_task(Builder *builder, const Task *task); /* fills in unknown fields */
SampleId builder_sample(Builder *builder, StackId stack, TaskId task);
ArcId builder_arc(Builder *builder, FrameId caller, FunctionId callee, TaskId task);
/* Seconds are stored in nanoseconds, percent in millionths, and other units whole. */
MetricId builder_metric(Builder *builder, Text name, Text unit, Shape shape);

/* The task of which only this name is known. */
TaskId builder_named_task(Builder *builder, StringId name);
/* These always add. The address gets a frame of its own, on the same line as `place`. */
ModuleId builder_new_module(Builder *builder, StringId path);
FrameId builder_new_address(Builder *builder, FrameId place, Address address);
/* Makes the task a recorded process. Its words must be in the profile's arena. */
void builder_process(Builder *builder, TaskId task, RecordedProcess process);
/* Widens the time in which the task had cost. */
void builder_task_ran(Builder *builder, TaskId task, Period period);

/* Sets the file and line of a function added without them. They do not affect its identity. */
void builder_define_at(Builder *builder, FunctionId function, StringId file, uint32_t line);
/* The frame at the function's own file and line. */
FrameId builder_entry(Builder *builder, FunctionId function);
/* The frame of a function that has only a name, such as "(no stack)". */
FrameId builder_named_frame(Builder *builder, Text name);
/* The stack of that frame alone. */
StackId builder_named_stack(Builder *builder, Text name);
/* The "(not listed)" function. */
FunctionId builder_unlisted(Builder *builder);
/* Skips the search, for a caller that seldom or never repeats a stack and task. */
SampleId builder_new_sample(Builder *builder, StackId stack, TaskId task);
/* The same for an arc. builder_arc will not find it. */
ArcId builder_new_arc(Builder *builder, FrameId caller, FunctionId callee, TaskId task);

Metric *builder_metric_at(Builder *builder, MetricId metric);
/* Stores the metric in finer steps from now on. `per_unit` is a multiple of the present one. */
void builder_refine_metric(Builder *builder, MetricId metric, int64_t per_unit);
/* `amount` units, such as 1.5 seconds, as the metric stores them. */
int64_t builder_amount(Builder *builder, MetricId metric, double amount);
/* Refuses the profile, for a cost that does not fit. Returns 0 to stand in for it. */
int64_t builder_overflow(Builder *builder);
/* a + b, where ABSENT adds nothing. */
int64_t builder_sum(Builder *builder, int64_t a, int64_t b);

/* These add to what is there. Adding ABSENT changes nothing. */
void builder_add_cost(Builder *builder, SampleId sample, MetricId metric, int64_t self);
void builder_add_count(Builder *builder, SampleId sample, MetricId metric, int64_t samples_taken);
void builder_add_calls(Builder *builder, SampleId sample, int64_t calls);
void builder_add_arc_cost(Builder *builder, ArcId arc, MetricId metric, int64_t self,
                          int64_t total);
void builder_add_arc_calls(Builder *builder, ArcId arc, int64_t calls);
void builder_mark_arc_at_least(Builder *builder, ArcId arc, MetricId metric);

/* Logs when a cost was incurred. The caller adds the cost itself separately. A metric has times
 * only if all of its cost is logged. */
void builder_log_time(Builder *builder, TimedCost entry);

/* A row of a printed table. Start from report_row(), which leaves every figure unknown.
 * Give `self` and `total` whenever they can be derived: a percentage only refines how one of
 * them is shown. */
typedef struct {
    FrameId frame;
    TaskId task;
    int64_t self, total, calls;
    double self_percent, total_percent;
} ReportRow;

static inline ReportRow report_row(FrameId frame) {
    return (ReportRow){frame, 0, ABSENT, ABSENT, ABSENT, NAN, NAN};
}

/* Rows with one frame and task are added together. Calls belong to no metric: give them once. */
void builder_add_row(Builder *builder, MetricId metric, const ReportRow *row);
void builder_add_printed(Builder *builder, SampleId sample, MetricId metric, Printed printed);
/* Adds a "(not listed)" row if the stated total exceeds the sum by more than `rounding`. */
void builder_add_remainder(Builder *builder, MetricId metric, int64_t rounding);

/* A note is a whole sentence. Repeated notes and facts are kept once. */
void builder_add_note(Builder *builder, Severity severity, const char *format, ...) PRINTF_LIKE(3);
#define builder_note(builder, ...) builder_add_note(builder, SEVERITY_NOTE, __VA_ARGS__)
/* Warnings are on the first screen, so they are short and end with what to do. */
#define builder_warn(builder, ...) builder_add_note(builder, SEVERITY_DOUBT, __VA_ARGS__)
/* A warning that cost is missing: the input is cut off or partly unread, or the build failed. */
#define builder_warn_incomplete(builder, ...)                                                      \
    builder_add_note(builder, SEVERITY_INCOMPLETE, __VA_ARGS__)
/* A note that holds for every file of the format, and so never names one. */
void builder_format_note(Builder *builder, const char *note);
void builder_fact(Builder *builder, const char *name, Text value);
void builder_excerpt(Builder *builder, FunctionId function, size_t number, Text line);
void builder_snippet(Builder *builder, StringId file, uint32_t line, Text text);
