#include "model/build/timeline.h"

#include <math.h>

typedef struct {
    int64_t time;
    uint32_t interval;
    bool starts;
} Moment;

static int compare_moments(const void *left, const void *right) {
    const Moment *a = left;
    const Moment *b = right;
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(b->starts, a->starts);
}

static double seconds_between(int64_t start, int64_t end) {
    return ((double)end - (double)start) / NANOSECONDS;
}

Timeline timeline_measure(const Profile *profile) {
    size_t count = profile->timeline.count;
    Timeline timeline = {.wall_share = NEW(double, count)};
    Moment *moments = NEW(Moment, 2 * count);
    double *alone = NEW(double, count);
    for (size_t id = 0; id < count; id++) {
        Interval step = profile->timeline.items[id];
        moments[2 * id] = (Moment){step.start, (uint32_t)id, true};
        moments[2 * id + 1] = (Moment){MAX(step.end, step.start), (uint32_t)id, false};
    }
    qsort(moments, 2 * count, sizeof *moments, compare_moments);
    /* Both are running sums, so a step's part is their growth between its start and its end. */
    double share = 0;
    double solitude = 0;
    size_t running = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        double elapsed = i ? seconds_between(moments[i - 1].time, moments[i].time) : 0;
        timeline.wall += elapsed;
        timeline.summed += elapsed * (double)running;
        if (running && elapsed > 0) {
            share += elapsed / (double)running;
            solitude += running == 1 ? elapsed : 0;
            timeline.most_at_once = MAX(timeline.most_at_once, running);
        }
        uint32_t id = moments[i].interval;
        timeline.wall_share[id] = share - timeline.wall_share[id];
        alone[id] = solitude - alone[id];
        running = moments[i].starts ? running + 1 : running - 1;
        if (!moments[i].starts && alone[id] > timeline.alone) {
            timeline.alone = alone[id];
            timeline.loneliest = id;
        }
    }
    free(alone);
    free(moments);
    return timeline;
}

void timeline_free(Timeline *timeline) {
    free(timeline->wall_share);
    timeline->wall_share = NULL;
}

int64_t timeline_start(const Profile *profile) {
    int64_t start = INT64_MAX;
    ARRAY_EACH (step, profile->timeline)
        start = MIN(start, step->start);
    return start;
}

double timeline_wall(const Profile *profile) {
    int64_t start = timeline_start(profile);
    double wall = 0;
    ARRAY_EACH (step, profile->timeline)
        wall = fmax(wall, seconds_between(start, step->end));
    return wall;
}

void timeline_parallelism(const Profile *profile, double *slices, size_t count) {
    int64_t start = timeline_start(profile);
    double wall = timeline_wall(profile);
    memset(slices, 0, count * sizeof *slices);
    ARRAY_EACH (step, profile->timeline) {
        double from = wall > 0 ? seconds_between(start, step->start) / wall * (double)count : 0;
        double to = wall > 0 ? seconds_between(start, step->end) / wall * (double)count : 0;
        for (size_t slice = (size_t)from; slice < count && (double)slice < to; slice++)
            slices[slice] += fmin(to, (double)slice + 1) - fmax(from, (double)slice);
    }
}
