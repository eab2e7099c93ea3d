/* Which processes or threads a list of ids stands for. */
#pragma once

#include "model/query/runs.h"

/* By row of the run's grouping, whether a PICK_IDS step picks it; free it. A run of a comparison
 * that has none of the ids takes the rows that are paired with them. NULL if that leaves nothing
 * with cost in the metric. */
bool *task_ids_pick(Runs *runs, size_t run, const Metric *metric, const Step *step, Error *error);
