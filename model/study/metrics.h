/* Which metric a name stands for in each run. A NULL name is the default. */
#pragma once

#include "model/query/runs.h"

/* These two return NO_ID, and list the metrics in `error`, when there is no such metric. */
MetricId metric_named(const Profile *profile, const char *name, Error *error);
/* Unless one is named, every run uses the newest run's default if it has that. */
MetricId metric_of_run(const Runs *runs, size_t run, const char *name, Error *error);

/* If they do, `error` names both units. */
bool metrics_differ_in_unit(const Runs *runs, const char *name, Error *error);
