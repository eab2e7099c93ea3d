#include "model/build/timeline.h"

#include <math.h>

/* A mostly idle process, such as tee, gets no share of the wall time while others are working. */
typedef enum { AT_WORK, IDLE, TIER_COUNT } Tier;
enum { IDLE_BELOW_PERCENT = 5 };

typedef struct {
    int64_t time;
    uint32_t interval;
    bool starts;
} Moment;

/* A step is active while it runs and none of its children does. */
typedef struct {
    const Profile *profile;
    Timeline *timeline;
    int32_t *obstacles; /* by interval: its running children, plus 1 unless it runs */
    size_t active[TIER_COUNT];
    /* Both are running sums, so a step's part is their growth while it is active. */
    double share[TIER_COUNT], solitude[TIER_COUNT];
} Sweep;

static int compare_moments(const void *left, const void *right) {
    const Moment *a = left;
    const Moment *b = right;
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(b->starts, a->starts);
}

Period interval_within(const Interval *interval, Period window) {
    int64_t start = MIN(MAX(interval->start, window.start), window.end);
    return (Period){start, MAX(start, MIN(interval->end, window.end))};
}

const RecordedProcess *interval_process(const Profile *profile, size_t interval) {
    return profile_process(profile,
                           profile->samples.items[profile->timeline.items[interval].sample].task);
}

static Tier tier_of(const Profile *profile, uint32_t id) {
    const RecordedProcess *process = interval_process(profile, id);
    if (!process || process->flags & (FUNCTION_UNTRACED | FUNCTION_UNFINISHED))
        return AT_WORK;
    const Interval *step = &profile->timeline.items[id];
    double demand = (double)process->cpu + (double)MAX(process->waiting, 0);
    return 100 * demand < IDLE_BELOW_PERCENT * (double)(step->end - step->start) ? IDLE : AT_WORK;
}

static void add_obstacles(Sweep *sweep, uint32_t id, int32_t count) {
    bool was_active = !sweep->obstacles[id];
    sweep->obstacles[id] += count;
    if (was_active == !sweep->obstacles[id])
        return;
    Tier tier = tier_of(sweep->profile, id);
    double sign = was_active ? 1 : -1;
    sweep->timeline->wall_share[id] += sign * sweep->share[tier];
    sweep->timeline->solitude[id] += sign * sweep->solitude[tier];
    sweep->active[tier] = was_active ? sweep->active[tier] - 1 : sweep->active[tier] + 1;
}

static void pass_time(Sweep *sweep, double elapsed) {
    Tier tier = sweep->active[AT_WORK] ? AT_WORK : IDLE;
    size_t active = sweep->active[tier];
    if (!active || elapsed <= 0)
        return;
    sweep->share[tier] += elapsed / (double)active;
    sweep->solitude[tier] += active == 1 ? elapsed : 0;
    sweep->timeline->most_at_once = MAX(sweep->timeline->most_at_once, active);
}

static void sweep_window(const Profile *profile, Timeline *timeline) {
    Sweep sweep = {profile, timeline, .obstacles = NEW(int32_t, profile->timeline.count)};
    ARRAY(Moment) moments = {0};
    for (uint32_t id = 0; id < profile->timeline.count; id++) {
        Period part = interval_within(&profile->timeline.items[id], timeline->window);
        sweep.obstacles[id] = 1;
        if (part.start == part.end)
            continue;
        ARRAY_PUSH(moments, (Moment){part.start, id, true});
        ARRAY_PUSH(moments, (Moment){part.end, id, false});
    }
    ARRAY_SORT(moments, compare_moments);
    ARRAY_EACH (moment, moments) {
        pass_time(&sweep,
                  moment == moments.items ? 0 : seconds_between(moment[-1].time, moment->time));
        uint32_t parent = profile->timeline.items[moment->interval].parent;
        add_obstacles(&sweep, moment->interval, moment->starts ? -1 : 1);
        if (parent != NO_ID)
            add_obstacles(&sweep, parent, moment->starts ? 1 : -1);
    }
    ARRAY_FREE(moments);
    free(sweep.obstacles);
}

/* A step such as configure holds the build up through many short ones that each run alone. */
static void find_loneliest(const Profile *profile, Timeline *timeline) {
    enum { SERIAL_FROM_PERCENT = 80 };
    double *below = NEW(double, profile->timeline.count);
    for (size_t id = profile->timeline.count; id-- > 0;) {
        const Interval *step = &profile->timeline.items[id];
        uint32_t flags = profile->functions.items[profile_interval_function(profile, id)].flags;
        double *own = &timeline->solitude[id];
        double all = *own + below[id];
        if (step->parent != NO_ID) {
            timeline->solitude[step->parent] += flags & FUNCTION_FOLDED ? *own : 0;
            below[step->parent] += flags & FUNCTION_FOLDED ? below[id] : all;
        }
        Period part = interval_within(step, timeline->window);
        bool is_serial = below[id] > *own &&
                         100 * all >= SERIAL_FROM_PERCENT * seconds_between(part.start, part.end);
        *own = is_serial ? all : *own;
        if (!(flags & FUNCTION_FOLDED) && *own > 0 &&
            *own >= timeline->alone * (is_serial ? 2 : 1)) {
            timeline->alone = *own;
            timeline->loneliest = id;
            timeline->is_serial = is_serial;
        }
    }
    free(below);
}

Timeline timeline_measure(const Selection *selection) {
    const Profile *profile = selection->profile;
    Timeline timeline = {.window = selection->window,
                         .wall = seconds_between(selection->window.start, selection->window.end),
                         .wall_share = NEW(double, profile->timeline.count),
                         .solitude = NEW(double, profile->timeline.count)};
    sweep_window(profile, &timeline);
    find_loneliest(profile, &timeline);
    bool is_whole = timeline.window.start == profile->period.start &&
                    timeline.window.end == profile->period.end;
    if (selection->metric->build == BUILD_PROCESSES && is_whole) {
        const Metric *cpu =
            &profile->metrics.items[profile_find_metric(profile, text_of(METRIC_CPU))];
        timeline.busy = figure_of(cpu, cpu->sum).value;
    } else {
        timeline_activity(profile, timeline.window, &timeline.busy, 1);
        timeline.busy *= timeline.wall;
    }
    return timeline;
}

void timeline_free(Timeline *timeline) {
    free(timeline->wall_share);
    free(timeline->solitude);
    timeline->wall_share = timeline->solitude = NULL;
}

double timeline_wall(const Profile *profile) {
    Period whole = profile_timeline_period(profile);
    return seconds_between(whole.start, whole.end);
}

/* Adds `amount` nanoseconds of work, spread evenly over the period. */
static void spread(Period period, int64_t amount, Period window, double *slices, size_t count) {
    double per_nanosecond = (double)count / ((double)window.end - (double)window.start);
    double from = ((double)period.start - (double)window.start) * per_nanosecond;
    double to = ((double)period.end - (double)window.start) * per_nanosecond;
    if (!(from < to && from < (double)count))
        return;
    double pace = (double)amount * per_nanosecond / (to - from);
    for (size_t slice = (size_t)fmax(from, 0); slice < count && (double)slice < to; slice++)
        slices[slice] += pace * (fmin(to, (double)slice + 1) - fmax(from, (double)slice));
}

void timeline_activity(const Profile *profile, Period window, double *slices, size_t count) {
    memset(slices, 0, count * sizeof *slices);
    if (window.end <= window.start)
        return;
    if (!interval_process(profile, 0)) {
        ARRAY_EACH (step, profile->timeline)
            spread((Period){step->start, step->end}, step->end - step->start, window, slices,
                   count);
        return;
    }
    MetricId cpu = profile_find_metric(profile, text_of(METRIC_CPU));
    TimeReader reader = time_log_read(&profile->times);
    for (TimedCost entry; time_log_next(&reader, &entry);)
        if (entry.metric == cpu && entry.kind == TIMED_SPREAD)
            spread((Period){entry.time, entry.time + entry.length}, entry.cost, window, slices,
                   count);
    time_log_close(&reader);
}
