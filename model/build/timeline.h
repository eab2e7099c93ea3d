/* How many steps of the last build ran at once, and which ones its wall time is owed to. */
#pragma once

#include "model/profile/profile.h"

/* Times are in seconds. */
typedef struct {
    double wall, summed;
    size_t most_at_once;
    double *wall_share; /* by interval: each moment is divided among the steps then running */
    size_t loneliest;   /* the interval that ran alone for longest */
    double alone;       /* for how long */
} Timeline;

Timeline timeline_measure(const Profile *profile);
void timeline_free(Timeline *timeline);

/* The average number of steps running in each of `count` equal slices of the wall time. */
void timeline_parallelism(const Profile *profile, double *slices, size_t count);

/* When the first step started, in nanoseconds. */
int64_t timeline_start(const Profile *profile);
/* In seconds, from the first start to the last end. */
double timeline_wall(const Profile *profile);
