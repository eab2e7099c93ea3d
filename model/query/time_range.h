/* A part of a profile's time, and the costs that fall in it. */
#pragma once

#include "model/base/error.h"
#include "model/base/progress.h"
#include "model/profile/profile.h"

/* It includes its start, and its end only if the profile ends there too. So adjacent ranges add up
 * to the whole. */
typedef struct {
    double from, to; /* in seconds from the profile's start; `to` may be INFINITY */
    bool in_percent; /* they are percentages of its length instead */
} TimeRange;

/* Reads "1.5,3", "1.5," and ",3", and perf's "10%-30%", "10%" and "10%/3". */
bool time_range_parse(const char *spelled, TimeRange *range, Error *error);
/* The same range in seconds, cut to the period. */
TimeRange time_range_within(TimeRange range, Period period);

/* The same on the period's clock. */
Period time_range_period(TimeRange range, Period period);

/* Whether the log's entry has cost of the metric. It may be changed to give that cost. */
bool timed_cost_is_of(const Profile *profile, const Metric *metric, TimedCost *entry);

/* By sample. A sample with nothing in the range is ABSENT. */
typedef struct {
    Column self, calls;
    bool counts_samples; /* set it beforehand to have each cost count as 1 */
} RangeCosts;

/* Fails if the metric has no times, or the work is cancelled. Free the costs even then. */
bool time_range_costs(const Profile *profile, MetricId metric, TimeRange range, RangeCosts *costs,
                      Progress *progress, Error *error);
void range_costs_free(RangeCosts *costs);
