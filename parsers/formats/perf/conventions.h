/* What the readers of perf's formats share, so that one recording looks the same in each. */
#pragma once

#include "parsers/shared/format.h"

/* In nanoseconds. The kernel's timer waits this long even if the period says less. */
enum { PERF_SHORTEST_CLOCK_PERIOD = 10000 };

/* The unit of an event's periods. A clock's are nanoseconds, which is how seconds are stored. */
const char *perf_event_unit(Text event);

/* Adds the cost of one sample that perf took. Its time may be ABSENT. */
void perf_add_sample(Parse *parse, SampleId sample, MetricId metric, int64_t cost, int64_t time);

/* A processor with two kinds of core counts an event on each kind apart, as cpu_atom/cycles/ and
 * cpu_core/cycles/. This adds a metric for both, which is the default if either was. */
void perf_join_core_kinds(Builder *builder);
