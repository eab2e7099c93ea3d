#include "model/costs/activity.h"

#include "model/base/graph.h"

#include <math.h>

enum { FINEST_RESOLUTION = 1920, COARSEST_RESOLUTION = 60, MOST_SLICES = 8 << 20 };
/* Thresholds, as fractions of a thread's cost or of its time. */
#define NEARLY_ALL 0.9
#define LARGE_SHARE 0.25
#define LEAST_SHARE 0.02

/* A call path made of rows, so it ignores lines and addresses. The first Visit is the root, and
 * each comes after its parent. */
typedef struct {
    uint32_t parent;
    RowId row;

    /* These fields describe the path in one thread at a time. */
    uint32_t lane; /* plus one */
    RowId activity;
    bool is_trunk;
    double cost;
    Period period;
} Visit;

typedef struct {
    const Analysis *analysis;
    Activity *activity;
    Period *periods; /* by sample */
    uint32_t *track_of_sample;
    ARRAY(Visit) visits; /* none without stacks */
    uint32_t *visit_of_node;
    ARRAY(uint32_t) visited;
} Measuring;

static bool is_in_seconds(const Analysis *analysis) {
    return text_is(profile_text(analysis->profile, analysis->metric->unit), UNIT_SECONDS);
}

/* Reads the next entry that overlaps the window. A sample measured in time lasts for its cost. */
static bool next_entry(const Measuring *measuring, TimeReader *reader, TimedCost *entry) {
    const Analysis *analysis = measuring->analysis;
    const Profile *profile = analysis->profile;
    Period window = measuring->activity->window;
    while (time_log_next(reader, entry)) {
        if (!timed_cost_is_of(profile, analysis->metric, entry))
            continue;
        bool is_instant = entry->kind == TIMED_INSTANT;
        if (entry->kind != TIMED_SPREAD)
            entry->length = is_instant && !is_in_seconds(analysis) ? 0 : MAX(entry->cost, 0);
        int64_t end = 0;
        if (__builtin_add_overflow(entry->time, entry->length, &end))
            continue;
        if ((entry->time >= window.start || (!is_instant && end > window.start)) &&
            (entry->time < window.end || window.end == profile->period.end))
            return true;
    }
    return false;
}

static void find_periods(Measuring *measuring) {
    const Profile *profile = measuring->analysis->profile;
    Period window = measuring->activity->window;
    for (SampleId id = 0; id < profile->samples.count; id++)
        measuring->periods[id] = NO_PERIOD;
    TimeReader reader = time_log_read(&profile->times);
    for (TimedCost entry; next_entry(measuring, &reader, &entry);)
        period_widen(&measuring->periods[entry.sample],
                     (Period){MIN(MAX(entry.time, window.start), window.end),
                              MIN(entry.time + entry.length, window.end)});
    time_log_close(&reader);
    ARRAY_EACH (share, profile->times.shares)
        period_widen(&measuring->periods[share->to], measuring->periods[share->from]);
}

static int compare_lanes(const void *left, const void *right) {
    const Lane *a = left, *b = right;
    return a->group != b->group ? COMPARE(a->group, b->group) : COMPARE(a->task, b->task);
}

/* Fills the lanes, and sorts the samples into them. */
static Buckets find_lanes(const Measuring *measuring) {
    const Analysis *analysis = measuring->analysis;
    const Profile *profile = analysis->profile;
    Activity *activity = measuring->activity;
    uint32_t *lane_of_sample = ids_new(profile->samples.count);
    IdMap known = {0};
    for (SampleId id = 0; id < profile->samples.count; id++) {
        TaskId task = profile->samples.items[id].task;
        Lane lane = {activity->groups->row_of_task[task], activity->tasks->row_of_task[task], 0, 0};
        if (!analysis_lists_sample(analysis, id))
            continue;
        lane.first_track = lane_of_sample[id] =
            id_map_number(&known, id_pair(lane.group, lane.task));
        ARRAY_FILL_TO(activity->lanes, (size_t)lane_of_sample[id] + 1, lane);
    }
    ARRAY_SORT(activity->lanes, compare_lanes);
    uint32_t *ranks = NEW(uint32_t, activity->lanes.count);
    for (uint32_t rank = 0; rank < activity->lanes.count; rank++)
        ranks[activity->lanes.items[rank].first_track] = rank;
    for (SampleId id = 0; id < profile->samples.count; id++)
        lane_of_sample[id] = lane_of_sample[id] == NO_ID ? NO_ID : ranks[lane_of_sample[id]];
    Buckets samples = buckets_create(lane_of_sample, profile->samples.count, activity->lanes.count);
    free(ranks);
    id_map_free(&known);
    free(lane_of_sample);
    return samples;
}

static int compare_ids(const void *left, const void *right) {
    return COMPARE(*(const uint32_t *)left, *(const uint32_t *)right);
}

static void find_ways(Measuring *measuring) {
    const CallTree *tree = &measuring->analysis->calls;
    IdMap known = {0};
    measuring->visit_of_node = NEW(uint32_t, tree->count);
    ARRAY_PUSH(measuring->visits, (Visit){.row = NO_ID});
    for (uint32_t node = 1; node < tree->count; node++) {
        Visit way = {measuring->visit_of_node[tree->parent[node]],
                     .row = measuring->activity->activities->row_of_frame[tree->frame[node]]};
        uint32_t id = measuring->visit_of_node[node] =
            way.row == NO_ID ? way.parent : 1 + id_map_number(&known, id_pair(way.parent, way.row));
        ARRAY_FILL_TO(measuring->visits, (size_t)id + 1, way);
    }
    id_map_free(&known);
}

static uint32_t visit_of_sample(const Measuring *measuring, SampleId id) {
    const Analysis *analysis = measuring->analysis;
    return measuring
        ->visit_of_node[analysis->calls.node_of_stack[analysis->profile->samples.items[id].stack]];
}

static void visit_stacks(Measuring *measuring, uint32_t lane, const uint32_t *samples,
                         size_t count) {
    Visit *visits = measuring->visits.items;
    measuring->visited.count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t leaf = visit_of_sample(measuring, samples[i]);
        for (uint32_t id = leaf; visits[id].lane != lane + 1; id = visits[id].parent) {
            visits[id] =
                (Visit){visits[id].parent, visits[id].row, lane + 1, NO_ID, true, 0, NO_PERIOD};
            ARRAY_PUSH(measuring->visited, id);
        }
        visits[leaf].cost += fabs((double)measuring->analysis->selection.self.items[samples[i]]);
        period_widen(&visits[leaf].period, measuring->periods[samples[i]]);
    }
    ARRAY_SORT(measuring->visited, compare_ids);
    for (size_t i = measuring->visited.count; i-- > 1;) {
        const Visit *visit = &visits[measuring->visited.items[i]];
        visits[visit->parent].cost += visit->cost;
        period_widen(&visits[visit->parent].period, visit->period);
    }
}

static double length_of(Period period) {
    return (double)period.end - (double)period.start;
}

static void find_activities(Measuring *measuring) {
    const Visit *whole = measuring->visits.items;
    for (size_t i = 1; i < measuring->visited.count; i++) {
        Visit *visit = &measuring->visits.items[measuring->visited.items[i]];
        const Visit *above = &measuring->visits.items[visit->parent];
        bool is_always_there = visit->cost >= NEARLY_ALL * whole->cost ||
                               (visit->cost >= LARGE_SHARE * whole->cost &&
                                length_of(visit->period) >= NEARLY_ALL * length_of(whole->period));
        visit->is_trunk = above->is_trunk && is_always_there;
        visit->activity = above->is_trunk ? visit->row : above->activity;
    }
}

static RowId activity_of(const Measuring *measuring, SampleId id) {
    const Analysis *analysis = measuring->analysis;
    if (measuring->visits.count)
        return measuring->visits.items[visit_of_sample(measuring, id)].activity;
    FrameId frame = profile_sample_frame(analysis->profile, id);
    return frame == NO_ID ? NO_ID : measuring->activity->activities->row_of_frame[frame];
}

static int compare_tracks(const void *left, const void *right) {
    const Track *a = left, *b = right;
    return a->cost != b->cost ? COMPARE(b->cost, a->cost) : COMPARE(a->row, b->row);
}

/* Adds a track for each of the heaviest activities. */
static void choose_tracks(Measuring *measuring, const uint32_t *samples, size_t count) {
    IdMap numbers = {0};
    ARRAY(Track) all = {0};
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        RowId row = activity_of(measuring, samples[i]);
        int64_t cost = measuring->analysis->selection.self.items[samples[i]];
        sum += fabs((double)cost);
        if (row == NO_ID)
            continue;
        uint32_t number = id_map_number(&numbers, row);
        ARRAY_FILL_TO(all, (size_t)number + 1, (Track){.row = row});
        all.items[number].cost += cost;
    }
    ARRAY_SORT(all, compare_tracks);
    for (size_t i = 0; i < MIN(all.count, MOST_ACTIVITIES); i++)
        if ((double)all.items[i].cost >= LEAST_SHARE * sum)
            ARRAY_PUSH(measuring->activity->tracks, (Track){all.items[i].row, .period = NO_PERIOD});
    ARRAY_FREE(all);
    id_map_free(&numbers);
}

static void divide_lane(Measuring *measuring, uint32_t id, const uint32_t *samples, size_t count) {
    Activity *activity = measuring->activity;
    Lane *lane = &activity->lanes.items[id];
    if (measuring->visits.count) {
        visit_stacks(measuring, id, samples, count);
        find_activities(measuring);
    }
    lane->first_track = (uint32_t)activity->tracks.count;
    choose_tracks(measuring, samples, count);
    size_t rest = activity->tracks.count;
    for (size_t i = 0; i < count; i++) {
        RowId row = activity_of(measuring, samples[i]);
        uint32_t at = lane->first_track;
        while (at < rest && activity->tracks.items[at].row != row)
            at++;
        ARRAY_FILL_TO(activity->tracks, (size_t)at + 1, (Track){NO_ID, .period = NO_PERIOD});
        Track *track = &activity->tracks.items[at];
        track->cost += measuring->analysis->selection.self.items[samples[i]];
        period_widen(&track->period, measuring->periods[samples[i]]);
        measuring->track_of_sample[samples[i]] = at;
    }
    lane->track_count = (uint32_t)activity->tracks.count - lane->first_track;
}

static void rank_tracks(Activity *activity) {
    IdMap numbers = {0};
    ARRAY(Track) sums = {0};
    ARRAY_EACH (track, activity->tracks) {
        uint32_t number = id_map_number(&numbers, track->row);
        ARRAY_FILL_TO(sums, (size_t)number + 1, (Track){.row = track->row});
        sums.items[number].cost += track->row == NO_ID ? 0 : track->cost;
    }
    ARRAY_SORT(sums, compare_tracks);
    for (uint32_t rank = 0; rank < sums.count; rank++)
        id_map_set(&numbers, sums.items[rank].row, rank);
    ARRAY_EACH (track, activity->tracks)
        track->rank = id_map_get(&numbers, track->row);
    ARRAY_FREE(sums);
    id_map_free(&numbers);
}

/* In slices from the window's start. */
static double position_of(const Activity *activity, int64_t time) {
    return ((double)time - (double)activity->window.start) * (double)activity->resolution /
           fmax(length_of(activity->window), 1);
}

static size_t slice_at(const Activity *activity, int64_t time) {
    return (size_t)fmin(fmax(position_of(activity, time), 0), (double)activity->resolution - 1);
}

static size_t size_tracks(Activity *activity) {
    size_t sum = 0;
    ARRAY_EACH (track, activity->tracks) {
        track->first_slice = slice_at(activity, track->period.start);
        sum += track->slice_count = slice_at(activity, track->period.end) + 1 - track->first_slice;
    }
    return sum;
}

static void fill_slices(const Measuring *measuring) {
    Activity *activity = measuring->activity;
    const Profile *profile = measuring->analysis->profile;
    activity->resolution = FINEST_RESOLUTION;
    while (size_tracks(activity) > MOST_SLICES && activity->resolution > COARSEST_RESOLUTION)
        activity->resolution /= 2;
    ARRAY_EACH (track, activity->tracks)
        track->slices = ARENA_NEW(&activity->arena, float, track->slice_count);
    ARRAY_EACH (share, profile->times.shares)
        if (measuring->track_of_sample[share->from] == NO_ID)
            measuring->track_of_sample[share->from] = measuring->track_of_sample[share->to];
    TimeReader reader = time_log_read(&profile->times);
    for (TimedCost entry; next_entry(measuring, &reader, &entry);) {
        if (measuring->track_of_sample[entry.sample] == NO_ID)
            continue;
        Track *track = &activity->tracks.items[measuring->track_of_sample[entry.sample]];
        double from = position_of(activity, entry.time);
        double to = position_of(activity, entry.time + entry.length);
        size_t end = MIN(slice_at(activity, entry.time + entry.length) + 1,
                         track->first_slice + track->slice_count);
        for (size_t at = MAX(slice_at(activity, entry.time), track->first_slice); at < end; at++) {
            double part = fmin(to, (double)at + 1) - fmax(from, (double)at);
            track->slices[at - track->first_slice] +=
                (float)((double)entry.cost * (to > from ? fmax(part, 0) / (to - from) : 1));
        }
    }
    time_log_close(&reader);
}

/* The cost per nanosecond of a fully busy thread. For counted events the profile does not give it,
 * so the highest rate that any thread reaches is used. */
static double find_full_rate(const Analysis *analysis, const Activity *activity) {
    enum { PARTS = 30 };
    if (is_in_seconds(analysis))
        return (double)analysis->metric->per_unit / NANOSECONDS;
    Activity unscaled = *activity;
    unscaled.full_rate = 1;
    double highest = 0;
    ARRAY_EACH (lane, activity->lanes) {
        double loads[PARTS] = {0};
        for (uint32_t i = 0; i < lane->track_count; i++)
            activity_add_load(&unscaled, &activity->tracks.items[lane->first_track + i], loads,
                              PARTS);
        for (size_t i = 0; i < PARTS; i++)
            highest = fmax(highest, loads[i]);
    }
    return highest > 0 ? highest : 1;
}

Activity activity_measure(const Analysis *analysis, const Grouping *groups) {
    const Profile *profile = analysis->profile;
    bool has_activities = !group_is_by_task(analysis->query.group) && !analysis->savings;
    Activity activity = {groups, analysis_grouping(analysis, GROUP_TASK),
                         has_activities ? analysis->grouping
                                        : analysis_grouping(analysis, GROUP_FUNCTION),
                         .window = analysis->selection.window};
    Measuring measuring = {analysis, &activity, NEW(Period, profile->samples.count),
                           .track_of_sample = ids_new(profile->samples.count)};
    if (analysis_has_stacks(analysis))
        find_ways(&measuring);
    find_periods(&measuring);
    Buckets samples = find_lanes(&measuring);
    for (uint32_t lane = 0; lane < activity.lanes.count; lane++)
        divide_lane(&measuring, lane, samples.items + samples.starts[lane],
                    samples.starts[lane + 1] - samples.starts[lane]);
    rank_tracks(&activity);
    fill_slices(&measuring);
    activity.full_rate = find_full_rate(analysis, &activity);
    buckets_free(&samples);
    free(measuring.periods);
    free(measuring.track_of_sample);
    free(measuring.visit_of_node);
    ARRAY_FREE(measuring.visits);
    ARRAY_FREE(measuring.visited);
    return activity;
}

void activity_free(Activity *activity) {
    ARRAY_FREE(activity->lanes);
    ARRAY_FREE(activity->tracks);
    arena_free(&activity->arena);
}

void activity_add_load(const Activity *activity, const Track *track, double *loads, size_t count) {
    double width = (double)count / (double)activity->resolution; /* of a slice, in parts */
    double full = activity->full_rate * fmax(length_of(activity->window), 1) / (double)count;
    for (size_t i = 0; i < track->slice_count; i++) {
        double from = (double)(track->first_slice + i) * width;
        double load = track->slices[i] / full / width;
        for (size_t at = (size_t)from; load != 0 && at < count && (double)at < from + width; at++)
            loads[at] += load * (fmin(from + width, (double)at + 1) - fmax(from, (double)at));
    }
}
