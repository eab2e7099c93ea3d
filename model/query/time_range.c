#include "model/query/time_range.h"

#include <math.h>

enum { ENTRIES_PER_STEP = 1 << 16 };

/* Nanoseconds from the profile's start. */
typedef struct {
    uint64_t from, to;
} Window;

static bool parse_percentages(Text text, TimeRange *range) {
    double first = 0;
    int64_t slice = 1;
    *range = (TimeRange){.in_percent = true};
    if (!text_take_decimal(&text, &first) || !text_take_prefix(&text, "%"))
        return false;
    if (text_take_prefix(&text, "-")) {
        range->from = first;
        return text_take_suffix(&text, "%") && text_to_decimal(text, &range->to);
    }
    if (text.length && !(text_take_prefix(&text, "/") && text_to_digits(text, &slice)))
        return false;
    range->from = first * (double)(slice - 1);
    range->to = first * (double)slice;
    return true;
}

static bool parse_seconds(Text text, TimeRange *range) {
    bool has_comma = text_contains(text, ",");
    Text from = text_trim(text_take_until(&text, ','));
    Text to = text_trim(text);
    *range = (TimeRange){0, INFINITY, false};
    return has_comma && (!from.length || text_to_decimal(from, &range->from)) &&
           (!to.length || text_to_decimal(to, &range->to));
}

bool time_range_parse(const char *spelled, TimeRange *range, Error *error) {
    Text text = text_trim(text_of(spelled));
    if (!(text_contains(text, "%") ? parse_percentages(text, range) : parse_seconds(text, range)))
        return error_set(
            error, "'%.100s' is no range; write seconds as 1.5,3 or shares as 10%%-30%%", spelled);
    if (range->from < 0 || (range->in_percent && range->to > 100 + 1e-9))
        return error_set(error, "'%.100s' goes outside the profile", spelled);
    return range->from < range->to ||
           error_set(error, "'%.100s' must end after it starts", spelled);
}

static uint64_t offset_of(double bound, bool in_percent, uint64_t length) {
    double offset = round(in_percent ? bound / 100 * (double)length : bound * NANOSECONDS);
    return offset < 0x1p64 ? (uint64_t)offset : UINT64_MAX;
}

static Window window_of(TimeRange range, Period period) {
    uint64_t length = period_offset(period, period.end);
    uint64_t to = offset_of(range.to, range.in_percent, length);
    bool reaches_end = to >= length || (range.in_percent && range.to >= 100);
    return (Window){offset_of(range.from, range.in_percent, length), reaches_end ? UINT64_MAX : to};
}

TimeRange time_range_within(TimeRange range, Period period) {
    Window window = window_of(range, period);
    uint64_t to = MIN(window.to, period_offset(period, period.end));
    return (TimeRange){(double)window.from / NANOSECONDS, (double)to / NANOSECONDS, false};
}

Period time_range_period(TimeRange range, Period period) {
    Window window = window_of(range, period);
    uint64_t length = period_offset(period, period.end);
    return (Period){(int64_t)((uint64_t)period.start + MIN(window.from, length)),
                    (int64_t)((uint64_t)period.start + MIN(window.to, length))};
}

/* No sum overflows: each is a part of the metric's magnitude. */
static void add_to(Column *column, SampleId sample, int64_t amount) {
    ARRAY_FILL_TO(*column, (size_t)sample + 1, ABSENT);
    int64_t *sum = &column->items[sample];
    *sum = *sum == ABSENT ? amount : *sum + amount;
}

/* How much of a cost had been incurred so long after its start. */
static int64_t cost_until(const TimedCost *entry, uint64_t elapsed) {
    return entry->kind == TIMED_SPREAD ? amount_share(entry->cost, (int64_t)elapsed, entry->length)
                                       : (int64_t)elapsed;
}

static void add_entry(const TimedCost *entry, uint64_t start, Window window, RangeCosts *costs) {
    bool starts_inside = start >= window.from && start < window.to;
    int64_t length = entry->kind == TIMED_SPREAD ? entry->length : entry->cost;
    if (entry->kind == TIMED_INSTANT || (entry->kind == TIMED_SPREAD && !length)) {
        if (starts_inside)
            add_to(&costs->self, entry->sample, entry->cost);
        return;
    }
    uint64_t from = MAX(start, window.from);
    uint64_t to = MIN(start + (uint64_t)length, window.to);
    if (starts_inside || from < to)
        add_to(&costs->self, entry->sample,
               from < to ? cost_until(entry, to - start) - cost_until(entry, from - start) : 0);
    if (starts_inside && entry->kind == TIMED_CALL)
        add_to(&costs->calls, entry->sample, 1);
}

static void share_out(const TimeLog *log, Column *self) {
    ARRAY_EACH (share, log->shares) {
        int64_t left = column_get(self, share->from);
        int64_t moved = left > 0 ? amount_share(left, share->part, share->whole) : 0;
        if (!moved)
            continue;
        self->items[share->from] = moved == left ? ABSENT : left - moved;
        add_to(self, share->to, moved);
    }
}

static bool explain_lack(const Profile *profile, const Metric *metric, Error *error) {
    const char *name = profile_string(profile, metric->name);
    if (metric->build == BUILD_STEPS)
        return error_set(error, "the log does not tell its last build apart, so no range is known");
    if (profile->times.clock == TIMES_MIXED)
        return error_set(error, "only some of the inputs tell the date, so they share no clock; "
                                "open them separately for a range");
    if (metric->timed)
        return error_set(
            error, "only some of the cost in '%s' has times, so no range of it is known", name);
    if (profile->times.count)
        return error_set(error, "the metric '%s' has no times; choose another for a range", name);
    return error_set(
        error,
        "this %s profile has no times for its samples; a range needs a recording, perf.data, perf "
        "script, a cpuprofile, speedscope, JFR, Firefox's JSON or a trace that has them",
        profile->format);
}

/* Steps of earlier builds are in no range. */
static void add_steps(const Profile *profile, Period period, TimeRange range, RangeCosts *costs) {
    Window window = window_of(range, period);
    ARRAY_EACH (step, profile->timeline)
        add_entry(&(TimedCost){.cost = step->end - step->start,
                               .sample = step->sample,
                               .kind = TIMED_SPAN},
                  period_offset(period, step->start), window, costs);
}

/* A process is counted in the range where it began, whichever metric is asked for. */
static void count_processes(const Profile *profile, const Metric *metric, Window window,
                            RangeCosts *costs) {
    for (SampleId id = 0; id < profile->samples.count; id++) {
        TaskId task = profile->samples.items[id].task;
        if (profile_process(profile, task) && column_get(&metric->self, id) != ABSENT)
            add_entry(&(TimedCost){.sample = id, .kind = TIMED_CALL},
                      period_offset(profile->period, profile->tasks.items[task].period.start),
                      window, costs);
    }
}

/* A recording does not say when a compiler did each thing, so a compile is kept whole. */
static void add_compiles(const Profile *profile, const Metric *metric, Period window,
                         RangeCosts *costs) {
    for (SampleId id = 0; id < metric->self.count; id++) {
        Period ran = profile_sample_task(profile, id)->period;
        if (metric->self.items[id] == ABSENT || ran.end <= window.start || ran.start >= window.end)
            continue;
        add_to(&costs->self, id, metric->self.items[id]);
        if (column_get(&profile->calls, id) != ABSENT)
            add_to(&costs->calls, id, profile->calls.items[id]);
    }
}

bool timed_cost_is_of(const Profile *profile, const Metric *metric, TimedCost *entry) {
    const Metric *metrics = profile->metrics.items;
    if (entry->kind == TIMED_SAMPLE && metric == &metrics[profile->times.counter])
        *entry =
            (TimedCost){entry->time, 1, entry->sample, profile->times.counter, TIMED_INSTANT, 0};
    return metric == &metrics[entry->metric] || metric_is_part_of(&metrics[entry->metric], metric);
}

bool time_range_costs(const Profile *profile, MetricId metric, TimeRange range, RangeCosts *costs,
                      Progress *progress, Error *error) {
    const TimeLog *log = &profile->times;
    const Metric *metrics = profile->metrics.items;
    if (!log->entries.failure && !profile_is_timed(profile, &metrics[metric]))
        return explain_lack(profile, &metrics[metric], error);
    if (metrics[metric].build == BUILD_STEPS) {
        add_steps(profile, profile_period(profile, &metrics[metric]), range, costs);
        return true;
    }
    if (metric_is_inside_processes(profile, &metrics[metric])) {
        add_compiles(profile, &metrics[metric], time_range_period(range, profile->period), costs);
        return true;
    }
    /* Keep the column of calls even if no call began in the range. */
    if (profile_has_calls(profile, &metrics[metric]))
        ARRAY_PUSH(costs->calls, ABSENT);
    Window window = window_of(range, profile->period);
    if (metrics[metric].build == BUILD_PROCESSES)
        count_processes(profile, &metrics[metric], window, costs);
    progress_expect(progress, log->count / ENTRIES_PER_STEP);
    TimeReader reader = time_log_read(log);
    size_t count = 0;
    for (TimedCost entry; time_log_next(&reader, &entry);) {
        if (++count % ENTRIES_PER_STEP == 0 && !progress_step(progress, 1))
            break;
        entry.cost = costs->counts_samples ? 1 : entry.cost;
        if (timed_cost_is_of(profile, &metrics[metric], &entry))
            add_entry(&entry, period_offset(profile->period, entry.time), window, costs);
    }
    int failure = time_log_close(&reader);
    if (failure)
        return error_set(error, "the times did not fit in a temporary file in %s: %s", P_tmpdir,
                         strerror(failure));
    share_out(log, &costs->self);
    return !progress_cancelled(progress);
}

void range_costs_free(RangeCosts *costs) {
    ARRAY_FREE(costs->self);
    ARRAY_FREE(costs->calls);
}
